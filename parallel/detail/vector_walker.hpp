// Counts a tree by masks with two walkers, a recursion and a stack of blocks, whichever the
// autotuner says. At a pause the blocks are spilled among the recursion's open nodes, so the task
// is split and sent elsewhere as any task of values is.
#pragma once

#include <coppice/parallel/detail/block_stack.hpp>
#include <coppice/parallel/detail/value_walker.hpp>

namespace coppice::detail {

template <FitsBlocks P>
class VectorWalker final : public ValueTask<typename P::Node> {
public:
    using Node = typename P::Node;
    using OpenNodes = std::vector<OpenNode<Node>>;

    VectorWalker(const P& problem, Findings<P>& findings, OpenNodes open)
        : problem_(problem), findings_(findings), scalar_(problem, findings, std::move(open)) {}

    Step advance(Pacer& pacer) override {
        if (path() == VectorPath::none) return scalar_.advance(pacer);
        StintPacer stints(findings_.tuner, *this, pacer,
                          [this](Fuel nodes) { return rehearse(nodes); });
        while (has_work() && !stints.is_paused()) {
            is_in_blocks_ = stints.is_vector();
            if (is_in_blocks_) {
                walk_blocks(stints);
            } else {
                scalar_.advance(stints);
            }
        }
        return has_work() ? Step::paused : Step::exhausted;
    }

    bool has_work() const override { return scalar_.has_work(); }
    bool can_split() const override { return scalar_.can_split(); }
    Fuel stride() const override { return is_in_blocks_ ? Blocks::group : 1; }
    std::size_t bytes() const override { return scalar_.bytes(); }
    std::unique_ptr<Task> split(Cut cut) override {
        return std::make_unique<VectorWalker>(problem_, findings_, scalar_.give_away(cut));
    }

    void publish() override {}
    std::uint64_t nodes() const override { return scalar_.nodes() + vector_nodes_; }
    std::uint64_t vector_nodes() const override { return vector_nodes_; }
    std::uint64_t solutions() const override {
        return add_solutions(scalar_.solutions(), blocks_ ? blocks_->solutions() : 0);
    }

    OpenNodes& open_nodes() { return scalar_.open_nodes(); }
    const OpenNodes& open_nodes() const override { return scalar_.open_nodes(); }

private:
    using Blocks = BlockStack<P>;

    VectorPath path() const { return findings_.tuner.plan().path; }

    void walk_blocks(Pacer& pacer) {
        if (!blocks_) blocks_ = std::make_unique<Blocks>(problem_, findings_);
        try {
            for (Fuel fuel = 0; blocks_->size() > 0 || has_work();) {
                if (fuel == 0) fuel = pacer.refuel();
                if (fuel == 0) break;
                if (!blocks_->has_room()) spill();
                const bool is_low = blocks_->size() < Blocks::block / 2 && has_work();
                const Fuel entered = is_low ? enter_open_nodes(fuel) : blocks_->walk(fuel, path());
                fuel -= entered;
                vector_nodes_ += entered;
            }
            spill();
        } catch (...) {
            open_nodes().clear();
            throw;
        }
    }

    // The deepest end up on top, which keeps the stack small.
    Fuel enter_open_nodes(Fuel fuel) {
        OpenNodes& open = open_nodes();
        const Fuel count = std::min<Fuel>({fuel, Blocks::block, std::ssize(open)});
        const auto first = open.end() - count;
        for (auto each = first; each != open.end(); ++each) blocks_->enter(each->node);
        open.erase(first, open.end());
        return count;
    }

    void spill() {
        blocks_->spill([this](const Node& child) { open_nodes().push_back({child}); });
    }

    // Each rehearsal goes on from the last, so in time they get past a thin top of the tree.
    Fuel rehearse(Fuel nodes) {
        if (!rehearsal_ || rehearsal_->size() == 0 || !rehearsal_->has_room()) {
            rehearsal_ = std::make_unique<Blocks>(problem_, findings_);
            if (scalar_.in_hand()) rehearsal_->enter(*scalar_.in_hand());
            const std::size_t count = std::min(open_nodes().size(), Blocks::block);
            for (std::size_t i = 0; i < count; ++i) rehearsal_->enter(open_nodes()[i].node);
        }
        Fuel entered = 0;
        while (entered < nodes && rehearsal_->size() > 0 && rehearsal_->has_room()) {
            entered += rehearsal_->walk(nodes - entered, path());
        }
        return entered;
    }

    const P& problem_;
    Findings<P>& findings_;
    ValueWalker<P, CountGoal<P>> scalar_;
    std::unique_ptr<Blocks> blocks_;  // outside `walk_blocks` it has its count, but no nodes
    std::unique_ptr<Blocks> rehearsal_;
    std::uint64_t vector_nodes_ = 0;
    bool is_in_blocks_ = false;
};

}  // namespace coppice::detail
