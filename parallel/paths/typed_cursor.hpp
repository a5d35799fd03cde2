// The half of a cursor that knows the problem: a plain recursion, which counts each node's children
// and its fuel, and leaves all that is rare to cursor.hpp.
#pragma once

#include <coppice/parallel/core/children.hpp>
#include <coppice/parallel/core/goals.hpp>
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

    [[gnu::noinline]] void act(Action action, Frame* parent, Node& node) {
        if (action == Action::skip) return;
        if (action == Action::replay) return descend(parent, node, level_below(parent));
        ++depth_;
        if (action == Action::enter) {
            static_cast<Form&>(*this).template visit<0>(problem_, parent, node);
        } else {
            peek(parent, node);
        }
        --depth_;
    }

    // The node is already paid for.
    template <int Phase>
    [[gnu::always_inline]] void visit(const P& problem, Frame* parent, Node& node) {
        enter<Phase>(problem, parent, node);
    }

    template <int Phase>
    void enter(const P& problem, Frame* parent, Node& node) {
        if (problem.is_solution(std::as_const(node))) {
            if (Policy::take(tally_, problem, node, Pack{*this, parent})) return end_walk();
            if constexpr (!ExpandsSolutions<P>) return;
        }
        if (!Policy::is_promising(tally_, problem, node)) return;
        if constexpr (Phase == 0) {
            descend(parent, node, nullptr);
        } else {
            expand<(Phase + 1) % Levels>(problem, parent, node, nullptr);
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

    template <int Phase>
    struct Child {
        TypedCursor& cursor;
        const P& problem;
        OwnFrame& frame;

        void operator()(Node& node) const {
            ++frame.seen;
            if (frame.level != nullptr || --cursor.fuel_ < 0) [[unlikely]] {
                return cursor.ask_first(frame, node);
            }
            static_cast<Form&>(cursor).template visit<Phase>(problem, &frame, node);
        }
        std::optional<Objective> incumbent() const {
            if constexpr (Policy::has_incumbent) {
                return cursor.read_incumbent(frame, objective_to_beat<P, Policy>(cursor.tally_));
            }
            return std::nullopt;
        }
    };

    [[gnu::noinline]] void ask_first(Frame& frame, Node& node) { act(decide(frame), &frame, node); }

    void peek(Frame* parent, Node& node) {
        if (problem_.is_solution(std::as_const(node))) {
            show_solution(Policy::worth(problem_, node));
            if constexpr (!ExpandsSolutions<P>) return;
        }
        if (Policy::is_promising(tally_, problem_, node)) descend(parent, node, nullptr);
    }

    [[gnu::noinline]] void descend(Frame* parent, Node& node, Level* level) {
        if (stack_position() < stack_floor_ && !may_go_deeper()) [[unlikely]] {
            return;
        }
        expand<1 % Levels>(problem_, parent, node, level);
    }

    template <int PhaseOfChildren>
    [[gnu::always_inline]] void expand(const P& problem, Frame* parent, Node& node, Level* level) {
        OwnFrame frame{Frame{parent, 0, level}};
        if constexpr (Policy::has_incumbent) frame.first_reading = readings_.size();
        const Closer closer{*this, frame};
        Child<PhaseOfChildren> child{*this, problem, frame};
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
