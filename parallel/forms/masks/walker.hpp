// Walks a tree by masks with a recursion or with a stack of blocks, whichever the autotuner says.
// At a pause the blocks are spilled among the recursion's open nodes, so the task is split and sent
// elsewhere as any task of values is.
#pragma once

#include <coppice/parallel/forms/masks/autotuner.hpp>
#include <coppice/parallel/forms/masks/block_stack.hpp>
#include <coppice/parallel/forms/value/walker.hpp>

namespace coppice::detail {

template <FitsBlocks P, class Policy>
class VectorWalker final : public ValueWalker<P, Policy> {
public:
    using Recursion = ValueWalker<P, Policy>;

    VectorWalker(ValueTree<P>& tree, OpenNodes<P> open, Findings& findings, Autotuner& tuner)
        : Recursion(tree, std::move(open), findings), plan_(tree.plan()), tuner_(tuner) {}

    Walked advance(Pacer& pacer) override {
        if (plan_.vectors == VectorPath::none) return Recursion::advance(pacer);
        Stints stints(tuner_, pacer, plan_.is_eager || Policy::order_matters);
        while (!open().empty() && stints.go_on()) {
            stints.add(stints.is_vector() ? walk_blocks(stints) : Recursion::advance(stints));
        }
        return stints.finish();
    }

private:
    using Blocks = BlockStack<P, Policy>;

    // Where the order decides which nodes are entered, no step may depend on the clock. So it
    // always takes vectors, and never starts a step with too little fuel for a whole block.
    static constexpr Fuel least_fuel = Policy::order_matters ? Blocks::block : 1;

    OpenNodes<P>& open() { return this->frontier_.open; }

    Walked walk_blocks(Pacer& pacer) {
        Tally& tally = this->tally_;
        if (!blocks_) blocks_.reset(new Blocks(this->problem_, tally));
        std::uint64_t nodes = 0;
        try {
            for (Fuel fuel = 0;
                 (blocks_->size() > 0 || !open().empty()) && !tally.walked.has_ended();) {
                if (fuel < least_fuel)
                    fuel =
                        pacer.refuel({.nodes = nodes, .stride = Blocks::group, .least = least_fuel})
                            .fuel;
                if (fuel == 0) break;
                if (!blocks_->has_room()) spill();
                const bool is_low = blocks_->size() < Blocks::block / 2 && !open().empty();
                const std::size_t fewest =
                    Policy::order_matters && !open().empty() ? Blocks::block / 2 : Blocks::group;
                const Fuel entered =
                    is_low ? enter_open_nodes(fuel) : blocks_->walk(fuel, fewest, plan_.vectors);
                fuel -= entered;
                nodes += entered;
            }
            spill();
        } catch (...) {
            tally.fail(std::current_exception());
        }
        if (tally.walked.has_ended()) open().clear();
        tally.walked.counts.vector_nodes = nodes;
        return tally.report(nodes);
    }

    // The deepest end up on top, which keeps the stack small.
    Fuel enter_open_nodes(Fuel fuel) {
        const Fuel count = std::min(fuel, std::min<Fuel>(Blocks::block, std::ssize(open())));
        const auto first = open().end() - count;
        for (auto each = first; each != open().end(); ++each) blocks_->enter(each->node);
        open().erase(first, open().end());
        return count;
    }

    void spill() {
        blocks_->spill([this](const typename P::Node& child) { open().push_back({child}); });
    }

    const Plan& plan_;
    Autotuner& tuner_;
    std::unique_ptr<Blocks> blocks_;  // outside `walk_blocks` it has no nodes
};

}  // namespace coppice::detail
