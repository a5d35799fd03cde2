// The fastest walkers keep no path, so what they leave open cannot be stored. A cursor by value
// therefore gives them only whole subtrees, when the last sibling suggests that one will soon be
// done. A subtree that takes too long, or holds a solution that must be kept, is thrown away, and
// the cursor enters it after all. So the nodes are the very same as without shortcuts.
#pragma once

#include <coppice/parallel/core/search.hpp>

namespace coppice::detail {

// Slices take about the same time each, so they serve as a clock.
struct Effort {
    std::uint64_t nodes = 0;
    std::uint64_t slices = 0;
};

class Shortcuts final : private Pacer {
public:
    explicit Shortcuts(const Search& search) : search_(search) {}

    // Given what a subtree took: whether to try its next sibling.
    bool suits(const Effort& took) const {
        return took.slices <= longest_guess &&
               (took.nodes >= cheap_nodes_per_slice * (took.slices + 1) || search_.plan().is_eager);
    }

    // For the walker of the next attempt. Any solution that would be kept ends its walk.
    Findings& fresh_findings();

    // `nodes` are those of the cursor's walk so far, with the subtree's root. Gives the counts
    // below that root, or nothing if the attempt is thrown away.
    std::optional<Counts> attempt(Task& subtree, Pacer& engine, std::uint64_t nodes);

    // Not while too much has been thrown away, for all the slices of the cursor.
    bool are_affordable(std::uint64_t cursors_slices) const {
        return wasted_slices_ <= (cursors_slices + slices_) / slices_per_wasted_slice ||
               search_.plan().is_eager;
    }

    std::uint64_t slices() const { return slices_; }

private:
    // Any other pause waits for the end of an attempt, so it has a few tens of milliseconds.
    static constexpr std::uint64_t longest_guess = 128;
    static constexpr std::uint64_t longest_attempt = 1024;
    static constexpr std::uint64_t slices_per_wasted_slice = 16;

    // For dearer nodes, a cursor is as fast as any walker.
    static constexpr std::uint64_t cheap_nodes_per_slice = 256;

    Grant refuel(Request request) noexcept override;

    const Search& search_;
    Findings findings_;
    std::uint64_t slices_ = 0;
    std::uint64_t wasted_slices_ = 0;

    // For the length of an attempt.
    Pacer* engine_ = nullptr;
    std::uint64_t nodes_before_ = 0;
    std::uint64_t last_slice_ = 0;
};

}  // namespace coppice::detail
