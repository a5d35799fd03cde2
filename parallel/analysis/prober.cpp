// A probe keeps a random sample of each level, each node of which then stands for several. This
// generalises Knuth's estimator. A wide probe varies far less than as many narrow ones, because the
// nodes that survive take over the places of those that die.
//
// A depth-first walk never sees a level whole, so it samples at the rate that earlier probes
// suggest. A wrong rate changes its cost and its variance, but not its mean.
#include <coppice/parallel/analysis/prober.hpp>

#include <algorithm>

namespace coppice::detail {

bool Prober::ThinnedLevel::keeps_node(double parent_stands_for, double width) {
    size += parent_stands_for;
    stands_for = std::max(parent_stands_for, std::max(size, expected) / width);
    credit += parent_stands_for / stands_for;
    if (credit < 1) return false;
    credit -= 1;
    return true;
}

Probe Prober::send(std::size_t width) {
    probe_ = {.width = static_cast<double>(width)};
    levels_.clear();
    for (const Task* task : tasks_) {
        if (probe_.finished) task->trace(*this);
    }
    for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
        probe_.nodes += levels_[depth].size;
        seen_[depth].weighted_size += levels_[depth].size * probe_.width;
    }
    widths_ += probe_.width;
    return probe_;
}

// In a ragged tree, the mean number of children is all but never whole on every level.
bool Prober::saw_a_regular_tree() const {
    const auto is_ragged = [](const SeenLevel& above, const SeenLevel& below) {
        return below.met % above.kept != 0;
    };
    return std::ranges::adjacent_find(seen_, is_ragged) == seen_.end();
}

Turn Prober::meet(const Spot& spot) {
    constexpr std::uint64_t nodes_between_clocks = 8;
    const std::size_t depth = spot.depth();
    if (depth == levels_.size()) {
        if (depth == seen_.size()) seen_.emplace_back();
        levels_.push_back({.expected = widths_ > 0 ? seen_[depth].weighted_size / widths_ : 0,
                           .credit = std::uniform_real_distribution()(random_)});
    }
    const double parent_stands_for = depth == 0 ? 1 : levels_[depth - 1].stands_for;
    const bool keeps = levels_[depth].keeps_node(parent_stands_for, probe_.width);
    ++seen_[depth].met;
    seen_[depth].kept += keeps ? 1 : 0;
    if (met_++ % nodes_between_clocks == 0) probe_.finished = Clock::now() < deadline_;
    return !probe_.finished ? Turn::stop : keeps ? Turn::peek : Turn::skip;
}

}  // namespace coppice::detail
