// Whether vectors pay depends on the problem's code, the compiler and the tree. So a search times
// both of its walkers as it goes, keeps to the faster, and now and then tries the other. A trial is
// real work: no node is entered twice.
#pragma once

#include <coppice/parallel/core/task.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <limits>
#include <mutex>

namespace coppice::detail {

// A batch of nodes for one of the two walkers.
struct Stint {
    bool is_vector = false;
    Fuel warm_up = 0;  // nodes before those that are timed, to fill the blocks and the caches
    Fuel nodes = 0;
};

// Shared by all the tasks of a search.
class Autotuner {
public:
    // A walk begins with it, so that a tiny task takes no lock and reads no clock.
    Stint first_stint() const;

    Stint next_stint();
    void record(const Stint& walked, std::chrono::duration<double> time);

private:
    static constexpr double unknown = std::numeric_limits<double>::infinity();

    bool vectors_lead() const { return seconds_per_node_[true] < seconds_per_node_[false]; }

    std::atomic<bool> vectors_have_led_ = false;  // as of the last record
    std::mutex mutex_;
    std::array<double, 2> seconds_per_node_ = {unknown, unknown};  // by `is_vector`
    Fuel walked_ = 0;
    Fuel walked_at_last_trial_ = 0;
};

// Hands out an engine's fuel in stints, for one call of `advance`. It pauses a walker when the
// engine does, and when it is the other walker's turn.
class Stints final : public Pacer {
public:
    // If eager, it turns to vectors after one node, faster or not.
    Stints(Autotuner& tuner, Pacer& engine, bool is_eager);

    Grant refuel(Request request) noexcept override;

    bool is_vector() const { return stint_.is_vector; }
    bool go_on() const { return !is_paused_ && !walked_.has_ended(); }
    void add(Walked walked) { walked_.append(std::move(walked)); }
    Walked finish();

private:
    using Time = std::chrono::steady_clock;

    void end_stint(std::uint64_t nodes);

    Autotuner& tuner_;
    Pacer& engine_;
    const bool is_eager_;
    Walked walked_;
    Fuel slice_ = 0;  // from the engine, and not yet passed on
    bool is_paused_ = false;
    Stint stint_;  // with the nodes that it has left
    std::optional<Time::time_point> timed_since_;
    std::uint64_t nodes_before_ = 0;
};

}  // namespace coppice::detail
