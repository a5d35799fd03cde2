// A task whose open nodes are places. It makes a short walk from each in turn.
//
// The vector walker enters nodes out of order, so the nodes that it leaves open cannot be stored as
// places. It is given only subtrees that seem small enough to finish, and what it does not finish
// is thrown away.
#pragma once

#include <coppice/parallel/checkpoint/tracked_search.hpp>
#include <coppice/parallel/detail/frontier.hpp>

namespace coppice::detail {

// How long the next subtree will take, going by those before it at its depth.
class TimeGuesses {
public:
    // Call it as each subtree begins. Gives nothing if there is nothing to go by.
    std::optional<Clock::duration> begin(std::size_t depth);

    // For the subtrees into which the last one has just been cut.
    void descend(Clock::duration guess);

private:
    struct Level {
        std::optional<Clock::duration> guess;
        std::optional<Clock::time_point> last_began;
    };

    std::vector<Level> levels_;
};

class TrackedTask final : public Task, private Pacer {
public:
    // The places are from left to right.
    TrackedTask(TrackedSearch& search, std::vector<Place> places);

    Step advance(Pacer& pacer) override;
    bool has_work() const override { return !frontier_.open.empty(); }
    bool can_split() const override { return frontier_.open.size() >= 2; }
    bool may_pause() const override { return !is_speculating_; }
    bool is_speculating() const override { return is_speculating_; }
    Fuel stride() const override { return uses_vectors_ ? 32 : 1; }
    std::size_t bytes() const override;
    std::unique_ptr<Task> split(Cut cut) override;
    void publish() override { search_.publish(*hit_); }
    std::uint64_t nodes() const override { return nodes_; }
    std::uint64_t solutions() const override { return solutions_; }
    std::uint64_t vector_nodes() const override { return vector_nodes_; }

    std::vector<Place> places() const;

private:
    // What the walk that is under way may still take.
    struct Allowance {
        Fuel nodes = 0;
        Clock::duration time{};
        std::optional<Clock::time_point> since = std::nullopt;
        int slices = 0;
    };

    Fuel refuel() override;
    bool has_fuel();
    bool has_time();

    void count_next();
    bool try_whole_subtree();
    std::size_t walk_next(Fuel most_nodes);

    TrackedSearch& search_;
    const bool uses_vectors_;
    Frontier<Place> frontier_;
    std::optional<Place> hit_;
    std::uint64_t nodes_ = 0;  // while advancing, includes the fuel not yet spent
    std::uint64_t solutions_ = 0;
    std::uint64_t vector_nodes_ = 0;

    Pacer* engine_ = nullptr;
    Fuel fuel_ = 0;    // from the engine, and not yet passed on
    Fuel passed_ = 0;  // on to the walk that is under way
    bool is_paused_ = false;
    Allowance allowance_;

    TimeGuesses guesses_;
    bool is_speculating_ = false;
    std::uint64_t wasted_ = 0;  // nodes, but for the first subtree that was thrown away
    bool has_wasted_ = false;
};

}  // namespace coppice::detail
