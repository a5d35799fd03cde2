// The cursor for nodes that are values. It serves checkpoints and guides.
#pragma once

#include <coppice/parallel/forms/value/shortcuts.hpp>
#include <coppice/parallel/forms/value/tree.hpp>
#include <coppice/parallel/paths/typed_cursor.hpp>

namespace coppice::detail {

template <Problem P, class Policy>
class ValueCursor final : public TypedCursor<ValueCursor<P, Policy>, P, Policy, 1> {
public:
    // Given `open` nodes, it starts from each of those in place of the root. Otherwise it gets a
    // stack for a tree millions deep, which the other walker by value would have managed.
    explicit ValueCursor(ValueTree<P>& tree, const OpenNodes<P>* open = nullptr)
        : ValueCursor::TypedCursor(tree.problem, tree, /*stays_paused=*/false,
                                   Fiber::usual_stack_bytes * (open == nullptr ? 16 : 1)),
          tree_(tree),
          open_(open),
          shortcuts_(tree) {}

private:
    friend class TypedCursor<ValueCursor, P, Policy, 1>;
    using Node = typename P::Node;

    void walk_from_root() override {
        credit_ = 0;
        if (open_ == nullptr) return this->act(this->decide_root(), nullptr, tree_.problem.root());
        for (auto next = open_->rbegin(); next != open_->rend(); ++next) {
            this->starts_at_root_ = next->phase == special_root;
            this->act(this->decide_root(), nullptr, next->node);
        }
    }

    void visit(const P& problem, Cursor::Frame* parent, const Node& node, int /*phase*/) {
        // What a shortcut put in the table could not be thrown away with it.
        if constexpr (HasMergeKey<P>) return this->enter(problem, parent, node, FixedPhase<0, 1>());
        const Effort before = effort();
        const std::uint64_t credit = std::exchange(credit_, 0);
        if (!shortcuts_.is_earned(credit) || !take_shortcut(node)) {
            this->enter(problem, parent, node, FixedPhase<0, 1>());
        }
        const Effort after = effort();
        credit_ = shortcuts_.credit_after(
            credit, {after.nodes - before.nodes, after.slices - before.slices});
    }

    Effort effort() const { return {this->nodes(), this->slices_ + shortcuts_.slices()}; }

    [[gnu::noinline, gnu::cold]] bool take_shortcut(const Node& node) noexcept try {
        if (this->pacer_ == nullptr || !shortcuts_.are_affordable(this->slices_)) return false;
        OpenNodes<P> open;
        open.push_back({node});
        Findings& findings = shortcuts_.fresh_findings();
        if constexpr (std::same_as<Policy, AllGoal>) hold_solutions(findings);
        const std::optional<Counts> below = shortcuts_.attempt(
            *tree_.walker_for(std::move(open), findings), *this->pacer_, this->nodes());
        if (!below) return false;
        this->count_in(*below);
        if constexpr (std::same_as<Policy, AllGoal>) deliver_solutions();
        return true;
    } catch (...) {
        return false;
    }

    // Until the attempt stands. One that must travel needs its path, so it ends the attempt.
    void hold_solutions(Findings& findings) {
        held_.clear();
        if (tree_.findings.packs_solutions) return;
        findings.keep = [this](const void* node, std::unique_ptr<Kept>& /*kept*/) {
            held_.push_back({*static_cast<const Node*>(node)});
        };
    }
    void deliver_solutions() {
        for (const OpenNode<Node>& solution : held_) {
            if (this->tally_.deliver(std::addressof(solution.node), {})) return this->end_walk();
        }
    }

    ValueTree<P>& tree_;
    const OpenNodes<P>* const open_;
    Shortcuts shortcuts_;
    OpenNodes<P> held_;
    std::uint64_t credit_ = 0;  // of the next child's earlier siblings
};

}  // namespace coppice::detail
