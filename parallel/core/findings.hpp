// What all the tasks of a search have found.
#pragma once

#include <coppice/parallel/core/horizon.hpp>
#include <coppice/parallel/core/task.hpp>

#include <functional>
#include <mutex>

namespace coppice::detail {

class MergeTable;
struct Generation;

class Findings {
public:
    // Puts what is kept of a solution's node in `kept`; under `all`, calls the callback instead.
    // Without it, any solution that would come here is a hit that holds nothing.
    std::function<void(const void* node, std::unique_ptr<Kept>& kept)> keep;

    // Under `all`, takes each solution's packed task in place of the callback.
    std::function<void(std::string packed)> divert;

    bool minimises = false;
    bool has_real_objective = false;
    bool counts_wide = false;      // if not, a count past 2^64 - 1 is an error
    bool packs_solutions = false;  // they may have to travel

    Incumbent incumbent;
    std::mutex mutex;  // for a change of the incumbent or the solution, and for the callback
    std::unique_ptr<Kept> solution;
    std::shared_ptr<MergeTable> table;  // null unless the search merges
    Horizon* horizon = nullptr;         // null unless it goes in passes

    // Forgets the solution. From now on `best` looks only for what beats the bound.
    void restart(std::optional<ObjectiveCode> bound);

    // Of the best solution so far. The bound is not a solution.
    std::optional<ObjectiveCode> code() const;
    std::optional<long double> objective() const;

    // Empty if there is none.
    std::string packed_solution();

private:
    std::optional<Score> bound_;
};

// What one walker has found since it last reported. Its members return whether the walk must end.
// They never throw, since they are called from within `expand`, which may be noexcept.
struct Tally {
    explicit Tally(Findings& shared)
        : findings(&shared), incumbent(&shared.incumbent), horizon(shared.horizon) {}

    Findings* findings;
    const Incumbent* incumbent;  // a guide may lend its own
    Horizon* horizon;
    std::uint64_t solutions = 0;
    Score improved_to = 0;  // by the last call of `improve`
    Walked walked;          // its count is what has been carried out of `solutions`

    // For merging. An `expand` has met its whole subtree only if this number has not changed since.
    std::uint64_t interruptions = 0;
    std::shared_ptr<Generation> hold;

    Count all_solutions() const { return walked.counts.solutions + solutions; }

    [[gnu::always_inline]] bool add(std::uint64_t more) noexcept {
        // With __builtin_add_overflow, g++ spends 7% more instructions on a small node.
        solutions += more;
        if (solutions < more) [[unlikely]] {
            return carry(Count{1} << 64);
        }
        return false;
    }
    bool add(Count more) noexcept {
        return more > UINT64_MAX ? carry(more) : add(static_cast<std::uint64_t>(more));
    }

    bool hit(const void* node, std::string packed) noexcept;
    bool improve(const void* node, std::string packed, Score score) noexcept;
    void pack_improvement(std::string packed) const;  // if it is still the best
    bool deliver(const void* node, std::string packed) noexcept;
    [[gnu::cold]] bool carry(Count more) noexcept;
    [[gnu::cold]] bool refuse_weight() noexcept;
    [[gnu::cold]] bool refuse_objective(const char* member, bool is_real) noexcept;
    [[gnu::cold]] bool fail(std::exception_ptr error) noexcept;

    // Starts again from nothing.
    Walked report(std::uint64_t nodes);
};

}  // namespace coppice::detail
