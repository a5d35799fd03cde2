// The half of a cursor that knows the problem: a plain recursion, which counts each node's children
// and its fuel, and leaves all that is rare to cursor.hpp.
#pragma once

#include <coppice/parallel/detail/goals.hpp>
#include <coppice/parallel/detail/path_tree.hpp>

namespace coppice::detail {

template <Problem P, class GoalPolicy>
class TypedCursor final : public Cursor {
public:
    static constexpr bool has_incumbent = std::same_as<GoalPolicy, BestGoal<P>>;

    TypedCursor(const P& problem, Findings<P>& findings, const PathTree& tree)
        : Cursor(!ExpandIsNoexcept<P>), problem_(problem), goal_{{&findings}}, tree_(tree) {
        has_incumbent_ = has_incumbent;
    }
    ~TypedCursor() override { stop(); }

private:
    using Node = typename P::Node;
    using OwnFrame = std::conditional_t<has_incumbent, ReadingFrame, Frame>;

    // Levels of the tree that one call covers, as in ValueWalker. The calls that this saves pay for
    // the counting.
    static constexpr int unrolled_levels = 4;

    template <int Phase>
    struct Child {
        TypedCursor& cursor;
        const P& problem;
        OwnFrame& frame;

        void operator()(Node& state) const {
            ++frame.seen;
            if (frame.level != nullptr || --cursor.fuel_ < 0) [[unlikely]] {
                return cursor.ask_first(frame, state);
            }
            cursor.template enter<Phase>(problem, &frame, state);
        }
        std::optional<std::int64_t> incumbent() const {
            if constexpr (has_incumbent)
                return cursor.read_incumbent(frame, cursor.goal_.incumbent());
            return std::nullopt;
        }
    };

    template <int Phase>
    void enter(const P& problem, Frame* parent, Node& state) {
        if (problem.is_solution(std::as_const(state))) {
            if constexpr (!std::same_as<GoalPolicy, CountGoal<P>>) ++solution_nodes_;
            const auto keep = [this, parent](const Node& node) { return snapshot(parent, node); };
            if (goal_.take(problem, state, keep)) return hit();
            if constexpr (!ExpandsSolutions<P>) return;
        }
        if (!goal_.is_promising(problem, state)) return;
        if constexpr (Phase == 0) {
            descend(parent, state, nullptr);
        } else {
            expand<(Phase + 1) % unrolled_levels>(problem, parent, state, nullptr);
        }
    }

    [[gnu::noinline]] void descend(Frame* parent, Node& state, Level* level) {
        if (stack_position() < stack_floor_ && !may_go_deeper()) [[unlikely]] {
            return;
        }
        expand<1>(problem_, parent, state, level);
    }

    template <int PhaseOfChildren>
    [[gnu::always_inline]] void expand(const P& problem, Frame* parent, Node& state, Level* level) {
        OwnFrame frame{Frame{parent, 0, level}};
        if constexpr (has_incumbent) frame.first_reading = readings_.size();
        Child<PhaseOfChildren> child{*this, problem, frame};
        problem.expand(state, child);
        if (frame.level != nullptr) [[unlikely]] {
            leave(frame);
        }
        if constexpr (has_incumbent) readings_.resize(frame.first_reading);
    }

    [[gnu::noinline]] void ask_first(Frame& frame, Node& state) {
        const Action action = decide(frame);
        if (action == Action::enter) {
            ++depth_;
            enter<0>(problem_, &frame, state);
            --depth_;
        }
        if (action == Action::replay) descend(&frame, state, frame.level + 1);
    }

    [[gnu::noinline]] Snapshot<P> snapshot(const Frame* parent, const Node& node) const {
        Snapshot<P> kept;
        if (tree_.has_wire()) kept.path = PathTree::pack_path(path_to_child(parent));
        if constexpr (!std::same_as<GoalPolicy, AllGoal<P>>) {
            kept.take(problem_, node, goal_.findings->prefers_own_solution);
        }
        return kept;
    }

    // The root is made here, so that a large one is built on this cursor's large stack.
    void walk_from_root(Level* level) override {
        if (!state_) state_.reset(new Node(problem_.root()));
        level == nullptr ? enter<0>(problem_, nullptr, *state_) : descend(nullptr, *state_, level);
    }

    void drop_state() override { state_.reset(); }
    std::uint64_t& solutions() override { return goal_.solutions; }

    std::function<void()> take_hit() override {
        return [goal = std::make_shared<GoalPolicy>(std::move(goal_))] { goal->publish(); };
    }

    const P& problem_;
    GoalPolicy goal_;
    const PathTree& tree_;
    std::unique_ptr<Node> state_;
};

template <Problem P, class GoalPolicy>
class InPlaceForm final : public PathTree {
public:
    InPlaceForm(const P& problem, Findings<P>& findings)
        : PathTree(TypedCursor<P, GoalPolicy>::has_incumbent),
          problem_(problem),
          findings_(findings) {}

    std::string pack_solution() override {
        const std::scoped_lock lock(findings_.mutex);
        return findings_.solution ? findings_.solution->path : std::string();
    }

    void divert_solutions(std::function<void(std::string_view)> sink) override {
        findings_.sink = nullptr;
        if (sink) findings_.sink = [sink](const Snapshot<P>& kept) { sink(kept.path); };
    }

private:
    std::unique_ptr<Cursor> make_cursor() override {
        return std::make_unique<TypedCursor<P, GoalPolicy>>(problem_, findings_, *this);
    }
    bool is_probing() const override { return findings_.is_probing; }

    const P& problem_;
    Findings<P>& findings_;
};

}  // namespace coppice::detail
