// The fastest walkers keep no path, so what they leave open cannot be stored. A cursor by value
// therefore gives them only whole subtrees, when earlier siblings suggest that one will soon be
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
    explicit Shortcuts(const Search& search);

    // A node's recent children earn its next one an attempt, if they were small enough to finish
    // and large enough to pay for its start. This gives their credit after one that `took` so much.
    std::uint64_t credit_after(std::uint64_t credit, const Effort& took) const {
        const bool suits = took.slices <= longest_guess && took.nodes + terms_.nodes_per_slice >=
                                                               terms_.nodes_per_slice * took.slices;
        return suits ? credit - (credit + 7) / 8 + took.nodes : 0;
    }
    bool is_earned(std::uint64_t credit) const { return credit >= terms_.least_credit; }

    // Not while too much has been thrown away, for all the slices of the cursor.
    bool are_affordable(std::uint64_t cursors_slices) const {
        return wasted_slices_ * terms_.slices_per_wasted_slice <= cursors_slices + slices_;
    }

    // For the walker of the next attempt. Any solution that would be kept ends its walk.
    Findings& fresh_findings();

    // `nodes` are those of the cursor's walk so far, with the subtree's root. Gives the counts
    // below that root, or nothing if the attempt is thrown away.
    std::optional<Counts> attempt(Task& subtree, Pacer& engine, std::uint64_t nodes);

    std::uint64_t slices() const { return slices_; }

private:
    // Any other pause waits for the end of an attempt, so it has a few tens of milliseconds.
    static constexpr std::uint64_t longest_guess = 128;
    static constexpr std::uint64_t longest_attempt = 1024;

    struct Terms {
        std::uint64_t least_credit;
        std::uint64_t nodes_per_slice;  // for dearer nodes, a cursor is as fast
        std::uint64_t slices_per_wasted_slice;
    };
    static Terms terms_for(const Search& search);

    Grant refuel(Request request) noexcept override;

    const Search& search_;
    const Terms terms_;
    Findings findings_;
    std::uint64_t slices_ = 0;
    std::uint64_t wasted_slices_ = 0;

    // For the length of an attempt.
    Pacer* engine_ = nullptr;
    std::uint64_t nodes_before_ = 0;
    std::uint64_t last_slice_ = 0;
};

}  // namespace coppice::detail
