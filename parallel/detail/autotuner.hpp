// Whether vectors pay depends on the problem's code, the compiler and the tree. So a search times
// both of its walkers as it goes, keeps to the faster, and now and then tries the other.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <array>
#include <chrono>
#include <functional>
#include <limits>
#include <mutex>
#include <string_view>

namespace coppice::detail {

enum class VectorPath { none, portable, avx2 };

// The fastest that this processor has.
VectorPath best_vector_path();

// The walker that a search used, as records name it: "avx2", "portable" or "scalar".
std::string_view vector_path_of(const Result& result);

// How one search may use vectors.
struct VectorPlan {
    VectorPath path = VectorPath::none;
    std::optional<std::uint64_t> exact_node_limit = std::nullopt;
    bool is_forced = false;  // for tests: from the second node on, faster or not
};

// A batch of nodes for one of the two walkers.
struct Stint {
    bool is_vector = false;
    Fuel nodes = 0;
    bool is_trial = false;  // of the walker that seems the slower
};

// Shared by all the tasks of a search.
class Autotuner {
public:
    void restart(const VectorPlan& plan);
    const VectorPlan& plan() const { return plan_; }

    Stint next_stint();
    void record(const Stint& walked, std::chrono::duration<double> time);

private:
    static constexpr double unknown = std::numeric_limits<double>::infinity();

    bool vectors_lead() const { return seconds_per_node_[true] < seconds_per_node_[false]; }

    VectorPlan plan_;
    std::mutex mutex_;
    std::array<double, 2> seconds_per_node_ = {unknown, unknown};  // by `is_vector`
    Fuel walked_ = 0;
    Fuel walked_at_last_trial_ = 0;
};

// Hands out an engine's fuel in stints, for one call of `advance`. When it gives none, either the
// engine has paused the task, or it is the other walker's turn.
class StintPacer final : public Pacer {
public:
    // Leaving a recursion would change its speed, so the vector walker is timed on a copy of the
    // work. `rehearse` enters about the given number of nodes in blocks, without counting them, and
    // returns how many it entered.
    StintPacer(Autotuner& tuner, const Task& task, Pacer& engine,
               std::function<Fuel(Fuel)> rehearse);
    StintPacer(const StintPacer&) = delete;
    StintPacer& operator=(const StintPacer&) = delete;
    ~StintPacer();

    Fuel refuel() override;
    bool is_over() override { return engine_.is_over(); }
    bool is_vector() const { return stint_.is_vector; }
    bool is_paused() const { return is_paused_; }

private:
    using Clock = std::chrono::steady_clock;

    void begin_stint();
    void end_stint();
    void try_vectors(Fuel nodes);

    Autotuner& tuner_;
    const Task& task_;
    Pacer& engine_;
    std::function<Fuel(Fuel)> rehearse_;
    Stint stint_;  // with the nodes that it has left
    Fuel slice_ = 0;
    bool is_paused_ = false;
    std::optional<Clock::time_point> began_;  // the first stint is not timed
    std::uint64_t nodes_before_ = 0;
};

}  // namespace coppice::detail
