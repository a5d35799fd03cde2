// The half of a cursor that knows the problem: a plain recursion, which counts each node's children
// and its fuel, and leaves all that is rare to cursor.hpp.
#pragma once

#include <coppice/parallel/core/children.hpp>
#include <coppice/parallel/core/merging.hpp>
#include <coppice/parallel/core/phases.hpp>
#include <coppice/parallel/paths/cursor.hpp>

namespace coppice::detail {

// A `Form` derives from this, gives it the root, and may hide `visit`. One call covers so many
// `Levels` of the tree; the calls that this saves pay for the counting.
template <class Form, Problem P, class Policy, int Levels>
class TypedCursor : public Cursor {
protected:
    using Node = NodeToExpand<P>;

    TypedCursor(const P& problem, Search& search, bool stays_paused, std::size_t stack_bytes)
        : Cursor(search,
                 {CanThrowThroughExpand<P>, Policy::has_incumbent, stays_paused, stack_bytes}),
          problem_(problem) {}

    [[gnu::noinline]] void act(Action action, Frame* parent, Node& node,
                               int phase = root_phase<Levels>) {
        if (action == Action::skip) return;
        if (action == Action::replay) return go_down(parent, node, level_below(parent), phase);
        ++depth_;
        if (action == Action::enter) {
            static_cast<Form&>(*this).visit(problem_, parent, node, phase);
        } else {
            peek(parent, node);
        }
        --depth_;
    }

    // The node is already paid for.
    template <class Phase>
    [[gnu::always_inline]] void visit(const P& problem, Frame* parent, Node& node, Phase phase) {
        enter(problem, parent, node, phase);
    }

    template <class Phase>
    void enter(const P& problem, Frame* parent, Node& node, Phase phase) {
        if (problem.is_solution(std::as_const(node))) {
            if (Policy::take(tally_, problem, node, Pack{*this, parent})) return end_walk();
            if constexpr (!ExpandsSolutions<P>) return;
        }
        if (!Policy::is_promising(tally_, problem, node)) {
            if (bound_has_failed<P>(tally_)) end_walk();
            return;
        }
        if constexpr (HasMergeKey<P>) {
            static_assert(Levels == 1);
            const auto go_on = [&] { descend(parent, node, nullptr); };
            if (HasExpandRoot<P> && parent == nullptr) return go_on();
            if (merge_or_expand<Policy>(
                    tally_, problem, node, [this] { return nodes(); }, go_on))
                end_walk();
        } else if constexpr (std::is_same_v<Phase, int>) {
            go_down(parent, node, nullptr, phase);
        } else if constexpr (std::is_same_v<Phase, Stepping>) {
            const Fuel before = fuel_;
            phase.expects_leaf() ? expand(problem, parent, node, nullptr, (phase + 1) % Levels)
                                 : go_down(parent, node, nullptr, phase);
            phase.note(fuel_ == before);
        } else if constexpr (Phase::value == 0) {
            descend(parent, node, nullptr);
        } else {
            expand(problem, parent, node, nullptr, typename Phase::Next());
        }
    }

    const P& problem_;
    bool starts_at_root_ = true;

private:
    using OwnFrame = std::conditional_t<Policy::has_incumbent, ReadingFrame, Frame>;

    struct Pack {
        TypedCursor& cursor;
        const Frame* parent;

        std::string operator()(const Node& /*node*/) const { return cursor.pack_child(parent); }
    };

    struct Closer {
        TypedCursor& cursor;
        const OwnFrame& frame;

        [[gnu::always_inline]] ~Closer() {
            if constexpr (Policy::has_incumbent) cursor.close(frame);
        }
    };

    template <class Phase>
    struct Child {
        TypedCursor& cursor;
        const P& problem;
        OwnFrame& frame;
        [[no_unique_address]] Phase phase;

        void operator()(Node& node) const {
            ++frame.seen;
            if (frame.level != nullptr || --cursor.fuel_ < 0) [[unlikely]] {
                return cursor.ask_first(frame, node, phase);
            }
            static_cast<Form&>(cursor).visit(problem, &frame, node, phase);
        }
        std::optional<ObjectiveOf<P>> incumbent() const {
            if constexpr (Policy::has_incumbent) {
                return decoded<P>(
                    cursor.read_incumbent(frame, code_to_beat<P, Policy>(cursor.tally_)));
            }
            return std::nullopt;
        }
        template <std::integral Integer>
        static Integer random(Integer /*count*/) {
            return 0;
        }
    };

    [[gnu::noinline]] void ask_first(Frame& frame, Node& node, int phase) {
        act(decide(frame), &frame, node, phase);
    }

    void peek(Frame* parent, Node& node) {
        if (problem_.is_solution(std::as_const(node))) {
            show_solution(Policy::worth(problem_, node));
            if constexpr (!ExpandsSolutions<P>) return;
        }
        if (Policy::is_promising(tally_, problem_, node)) descend(parent, node, nullptr);
    }

    [[gnu::always_inline]] void go_down(Frame* parent, Node& node, Level* level, int phase) {
        if constexpr (Levels > 1) {
            if (phase != 0) return fall_into_step(parent, node, level, phase);
        }
        descend(parent, node, level);
    }

    [[gnu::noinline]] void fall_into_step(Frame* parent, Node& node, Level* level, int phase) {
        std::uint64_t leaves = 0;
        expand(problem_, parent, node, level, Stepping{(phase + 1) % Levels, leaves});
    }

    [[gnu::noinline]] void descend(Frame* parent, Node& node, Level* level) {
        if (stack_position() < stack_floor_ && !may_go_deeper()) [[unlikely]] {
            return;
        }
        expand(problem_, parent, node, level, FixedPhase<1, Levels>());
    }

    template <class Phase>
    [[gnu::always_inline]] void expand(const P& problem, Frame* parent, Node& node, Level* level,
                                       Phase of_children) {
        OwnFrame frame{Frame{parent, 0, level}};
        const Closer closer{*this, frame};
        Child<Phase> child{*this, problem, frame, of_children};
        if constexpr (HasExpandRoot<P>) {
            parent == nullptr&& starts_at_root_ ? void(problem.expand_root(child))
                                                : expand_node(problem, node, child);
        } else {
            expand_node(problem, node, child);
        }
        if (frame.level != nullptr) [[unlikely]] {
            leave(frame);
        }
    }
};

}  // namespace coppice::detail
