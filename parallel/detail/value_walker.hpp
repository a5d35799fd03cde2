// Walks a tree whose nodes are values, under every engine.
//
// It is ordinary recursion with a fuel counter, which travels in a register. When the fuel is
// spent the walker asks its Pacer for more. If there is none, `child` parks nodes instead of
// descending and the stack unwinds, which leaves the whole open frontier in depth-first order:
// ready to be resumed, split or sent elsewhere.
#pragma once

#include <coppice/parallel/detail/frontier.hpp>
#include <coppice/parallel/detail/goals.hpp>
#include <coppice/parallel/detail/masks.hpp>
#include <coppice/parallel/detail/patience.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace coppice::detail {

template <class Node>
struct OpenNode {
    Node node;
    int phase = 0;  // only the walker reads this
};

// A task whose open nodes are values. The next one is at the back.
template <class Node>
class ValueTask : public Task {
public:
    virtual const std::vector<OpenNode<Node>>& open_nodes() const = 0;
};

// The phase of a root whose children come from `expand_root`. Any other phase affects only speed.
inline constexpr int special_root = -1;

template <Problem P>
std::vector<OpenNode<typename P::Node>> only_root(const P& problem) {
    std::vector<OpenNode<typename P::Node>> open;
    open.push_back({problem.root(), HasExpandRoot<P> ? special_root : 0});
    return open;
}

template <auto>
struct Constant;

template <class T>
inline constexpr bool may_hold_pointer = alignof(T) >= alignof(void*);

// A problem that fits in registers, and for which a copy will do: neither it nor its nodes can hold
// a pointer into it, and a template's argument can have no mutable member.
template <class P>
concept IsPlainWords =
    sizeof(P) <= 16 && !may_hold_pointer<P> &&
    !may_hold_pointer<typename P::Node> && std::is_trivially_copy_constructible_v<P> && requires {
    typename Constant<P{}>;
};

template <Problem P, class GoalPolicy>
class ValueWalker final : public ValueTask<typename P::Node> {
public:
    using Node = typename P::Node;

    ValueWalker(const P& problem, Findings<P>& findings, std::vector<OpenNode<Node>> open)
        : problem_(problem), goal_{{&findings}} {
        frontier_.open = std::move(open);
    }

    // Not inlined, or the extensions would each compile the whole walk again.
    [[gnu::noinline]] Step advance(Pacer& pacer) override {
        pacer_ = &pacer;
        paused_ = false;
        stack_floor_ = stack_position() - stack_budget;
        Fuel fuel = 0;
        while (has_work() && !paused_ && !hit_) {
            if (fuel == 0) fuel = refuel();
            if (fuel > 0) fuel = walk_next(fuel);
        }
        nodes_ -= fuel;
        if (hit_) return Step::hit;
        return has_work() ? Step::paused : Step::exhausted;
    }

    bool has_work() const override { return !frontier_.open.empty(); }
    bool can_split() const override { return frontier_.open.size() >= 2; }
    std::size_t bytes() const override { return frontier_.open.size() * sizeof(OpenNode<Node>); }
    std::unique_ptr<Task> split(Cut cut) override {
        return std::make_unique<ValueWalker>(problem_, *goal_.findings, give_away(cut));
    }

    void publish() override { goal_.publish(); }
    std::uint64_t nodes() const override { return nodes_; }
    std::uint64_t solutions() const override { return goal_.solutions; }

    // The rest serves the extensions and the walkers that build on this one.
    std::vector<OpenNode<Node>> give_away(Cut cut) { return frontier_.split(cut); }
    std::vector<OpenNode<Node>>& open_nodes() { return frontier_.open; }
    const std::vector<OpenNode<Node>>& open_nodes() const override { return frontier_.open; }

    // For its pacer, by masks: the node whose subtree it is walking, if any.
    const Node* in_hand() const { return in_hand_; }

    // Enters each open node and goes no deeper, so that their children are open.
    void advance_level() {
        stack_floor_ = 0;
        pacer_ = nullptr;
        unwinding_ = true;
        for (; has_work(); ++nodes_) enter_next(0);
        finish_unwinding();
    }

private:
    static constexpr bool is_large = sizeof(Node) > 128;

    // Levels of the tree that one call covers. The compiler may inline them into each other, as it
    // does with a hand-written recursion, but is not forced to: code would grow as k^levels when
    // `expand` calls `child` from k places. Compared with copying a large node, a call costs
    // nothing.
    static constexpr int unrolled_levels = is_large ? 1 : 7;
    static constexpr bool fits_in_registers =
        sizeof(Node) <= 32 && std::is_trivially_copyable_v<Node>;
    static constexpr std::uintptr_t stack_budget =
        256 * 1024 + 4 * std::min<std::size_t>(sizeof(Node), 128 * 1024);
    static constexpr std::uint64_t children_between_polls = 4096;
    static constexpr std::size_t batch_bytes = std::size_t{1} << 20;

    // A node's phase is its depth modulo `unrolled_levels`. It is a constant within the unrolled
    // levels, and an int below a node that was resumed among them.
    template <int Depth>
    using Fixed = std::integral_constant<int, Depth % unrolled_levels>;

    template <class Phase>
    struct Child {
        ValueWalker& walker;
        const P& problem;  // the walker's own reference would be loaded again at every node
        Fuel& fuel;
        [[no_unique_address]] Phase phase;

        // The out-of-line paths get a copy, so that a small `node` can stay in registers. A copy of
        // a large one would take room in every frame.
        void operator()(const Node& node) const {
            if (--fuel < 0) [[unlikely]] {
                fuel = walker.out_of_fuel(std::conditional_t<is_large, const Node&, Node>(node),
                                          phase);
            } else {
                fuel = walker.enter(problem, node, phase, fuel);
            }
        }
        std::optional<std::int64_t> incumbent() const { return walker.goal_.incumbent(); }
    };

    // The node is already paid for. Returns the fuel that is left.
    template <class Phase>
    Fuel enter(const P& problem, const Node& node, Phase phase, Fuel fuel) {
        if (problem.is_solution(node)) {
            if (goal_.take(problem, node)) {
                hit_ = true;
                return unwind(fuel);
            }
            if constexpr (!ExpandsSolutions<P>) return fuel;
        }
        if (!goal_.is_promising(problem, node)) return fuel;
        if constexpr (std::is_same_v<Phase, int>) {
            return phase == 0 ? descend(node, fuel) : fall_into_step(node, phase, fuel);
        } else if constexpr (Phase::value > 0) {
            return expand(problem, node, Fixed<Phase::value + 1>{}, fuel);
        } else if constexpr (fits_in_registers) {
            return descend(Node(node), fuel);
        } else {
            return descend(node, fuel);
        }
    }

    // Left to itself, clang compiles this so that bitboard queens takes a third more instructions.
    template <class Phase>
    [[gnu::always_inline]] Fuel expand(const P& problem, const Node& node, Phase of_children,
                                       Fuel fuel) {
        Child<Phase> child{*this, problem, fuel, of_children};
        if constexpr (ByMasks<P>) {
            for_each_child(problem, node, problem.choices(node), child);
        } else {
            problem.expand(node, child);
        }
        return fuel;
    }

    [[gnu::noinline]] Fuel descend(const Node& node, Fuel fuel) {
        if (stack_position() < stack_floor_) [[unlikely]] {
            fuel = unwind(fuel);
        }
        // Through a reference, each node would wait for two loads after every mispredicted branch.
        std::conditional_t<IsPlainWords<P>, const P, const P&> problem = problem_;
        return expand(problem, node, Fixed<1>{}, fuel);
    }

    // The compiler optimises each unrolled level differently, so a node's cost depends on its level
    // by tens of percent. A resumed node therefore goes down one level per call until its phase is
    // 0. Every engine then runs the same code at the same depth, so a measured speedup comes from
    // the engine and not from the compiler.
    [[gnu::noinline]] Fuel fall_into_step(const Node& node, int phase, Fuel fuel) {
        if constexpr (HasExpandRoot<P>) {
            if (phase == special_root) {
                Child<int> child{*this, problem_, fuel = unwind(fuel), 0};
                problem_.expand_root(child);
                return fuel;
            }
        }
        return expand(problem_, node, (phase + 1) % unrolled_levels, fuel);
    }

    [[gnu::noinline, gnu::cold]] Fuel out_of_fuel(auto&& node, int phase) {
        if (!unwinding_) {
            if (const Fuel fuel = refuel(); fuel > 0) return enter(problem_, node, phase, fuel - 1);
            unwinding_ = true;
        }
        pass_over(std::forward<decltype(node)>(node), phase);
        if (++passed_ % children_between_polls == 0) poll();
        return 0;
    }

    // What is parked before the search turns out to be over stays, to show that work was left.
    [[gnu::noinline]] void pass_over(auto&& node, int phase) {
        if (!hit_ && !is_over_) frontier_.park({std::forward<decltype(node)>(node), phase});
    }

    // Keeps a very wide level from taking unbounded time or memory while the stack unwinds.
    [[gnu::noinline]] void poll() {
        if (pacer_ == nullptr) return;
        if (pacer_->is_over()) is_over_ = paused_ = true;
        if (hit_ || is_over_) {
            if constexpr (!ExpandIsNoexcept<P> && !ExpandRootIsNoexcept<P>) patience_.spend();
        } else if (paused_ && frontier_.parked_bytes() >= batch_bytes && pacer_->takes_batches()) {
            paused_ = unwinding_ = false;
            pacer_->take_batch(
                std::make_unique<ValueWalker>(problem_, *goal_.findings, frontier_.take_parked()));
        }
    }

    Fuel enter_next(Fuel fuel) {
        const OpenNode<Node> next = frontier_.take_next();
        if constexpr (ByMasks<P>) in_hand_ = &next.node;
        fuel = enter(problem_, next.node, next.phase, fuel);
        in_hand_ = nullptr;
        return fuel;
    }

    Fuel refuel() {
        const Fuel fuel = pacer_->refuel();
        nodes_ += fuel;
        paused_ = fuel == 0;
        return fuel;
    }

    // Sets the fuel aside, so that every `expand` on the stack runs to its end without descending.
    Fuel unwind(Fuel fuel) {
        set_aside_ = fuel;
        unwinding_ = true;
        return 0;
    }

    // Returns the fuel that was set aside.
    Fuel finish_unwinding() {
        frontier_.reopen_parked();
        unwinding_ = false;
        passed_ = 0;
        return std::exchange(set_aside_, 0);
    }

    Fuel walk_next(Fuel fuel) {
        try {
            fuel = enter_next(fuel - 1);
        } catch (...) {
            in_hand_ = nullptr;
            // An error thrown after the end is one that a plain recursion would never have met.
            if (hit_ || is_over_) return finish_unwinding();
            frontier_.open.clear();
            nodes_ -= finish_unwinding();
            throw;
        }
        return fuel + finish_unwinding();
    }

    Frontier<OpenNode<Node>> frontier_;
    const P& problem_;
    GoalPolicy goal_;
    std::uintptr_t stack_floor_ = 0;
    Pacer* pacer_ = nullptr;
    std::uint64_t nodes_ = 0;  // while advancing, includes the fuel not yet spent
    Fuel set_aside_ = 0;
    bool unwinding_ = false;
    bool paused_ = false;
    bool hit_ = false;
    bool is_over_ = false;
    std::uint64_t passed_ = 0;  // children, in this unwinding
    Patience patience_;
    const Node* in_hand_ = nullptr;
};

}  // namespace coppice::detail
