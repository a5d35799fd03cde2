// Blocks enter nodes out of order, but an exact node limit must leave the very count that a
// recursion would. So this gives the vector walker one whole subtree at a time, from left to right,
// and smaller ones as the limit nears. A subtree that reaches the limit after all is thrown away,
// and the recursion does the rest.
#pragma once

#include <coppice/parallel/detail/vector_walker.hpp>

namespace coppice::detail {

template <FitsBlocks P>
class PrefixWalker final : public ValueTask<typename P::Node>, private Pacer {
public:
    using OpenNodes = typename VectorWalker<P>::OpenNodes;

    PrefixWalker(const P& problem, Findings<P>& findings, OpenNodes open)
        : problem_(problem),
          findings_(findings),
          limit_(*findings.tuner.plan().exact_node_limit),
          least_worth_it_(findings.tuner.plan().is_forced ? 64 : 16'384),
          scalar_(problem, findings, std::move(open)) {}

    Step advance(Pacer& pacer) override {
        pacer_ = &pacer;
        is_paused_ = false;
        recurse_until(least_worth_it_);
        while (has_work() && !is_paused_) {
            const std::uint64_t left = limit_ - nodes();
            if (left >= least_worth_it_ && left / margin < largest_) {
                recurse_until(nodes() + 1);
                largest_ /= 4;
            } else if (left < least_worth_it_ || !try_next_subtree()) {
                recurse_until(UINT64_MAX);
            }
        }
        return has_work() ? Step::paused : Step::exhausted;
    }

    bool has_work() const override { return scalar_.has_work(); }
    bool can_split() const override { return scalar_.can_split(); }
    bool is_speculating() const override { return subtree_.has_value(); }
    Fuel stride() const override { return subtree_ ? subtree_->stride() : 1; }
    std::size_t bytes() const override { return scalar_.bytes(); }
    std::unique_ptr<Task> split(Cut cut) override { return scalar_.split(cut); }

    void publish() override {}
    std::uint64_t nodes() const override {
        return scalar_.nodes() + kept_.nodes + (subtree_ ? subtree_->nodes() : 0);
    }
    std::uint64_t vector_nodes() const override { return kept_.vector_nodes; }
    std::uint64_t solutions() const override {
        return add_solutions(scalar_.solutions(), kept_.solutions);
    }

    const OpenNodes& open_nodes() const override { return scalar_.open_nodes(); }

private:
    // A subtree is seldom this many times as large as the largest before it.
    static constexpr std::uint64_t margin = 16;

    Fuel refuel() override {
        if (nodes() >= stop_at_) return 0;
        const Fuel slice = pacer_->refuel();
        is_paused_ = slice == 0;
        return static_cast<Fuel>(std::min<std::uint64_t>(slice, stop_at_ - nodes()));
    }

    bool is_over() override { return pacer_->is_over(); }

    void recurse_until(std::uint64_t nodes) {
        stop_at_ = nodes;
        scalar_.advance(*this);
    }

    // An error too may lie beyond the limit. If it does not, the recursion will come to it.
    bool try_next_subtree() {
        OpenNodes& open = scalar_.open_nodes();
        subtree_.emplace(problem_, findings_, OpenNodes{open.back()});
        stop_at_ = limit_;
        bool stands = false;
        try {
            stands = subtree_->advance(*this) == Step::exhausted || is_paused_;
        } catch (...) {
        }
        if (stands) {
            kept_.solutions = add_solutions(kept_.solutions, subtree_->solutions());
            kept_.nodes += subtree_->nodes();
            kept_.vector_nodes += subtree_->vector_nodes();
            largest_ = std::max(largest_, subtree_->nodes());
            open.pop_back();
            open.insert(open.end(), subtree_->open_nodes().begin(), subtree_->open_nodes().end());
        }
        subtree_.reset();
        return stands;
    }

    const P& problem_;
    Findings<P>& findings_;
    const std::uint64_t limit_;
    const std::uint64_t least_worth_it_;  // in nodes
    ValueWalker<P, CountGoal<P>> scalar_;
    std::optional<VectorWalker<P>> subtree_;
    Result kept_;                // of the subtrees that stand
    std::uint64_t largest_ = 0;  // of them, divided by 4 for each level descended since
    Pacer* pacer_ = nullptr;
    std::uint64_t stop_at_ = 0;
    bool is_paused_ = false;
};

}  // namespace coppice::detail
