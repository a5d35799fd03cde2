// The fast walker for nodes that are values.
//
// It is ordinary recursion with a fuel counter, which travels in a register. When the fuel is
// spent the walker asks its Pacer for more. If there is none, `child` parks nodes instead of
// descending and the stack unwinds, which leaves the whole open frontier in depth-first order:
// ready to be resumed, split or sent elsewhere.
#pragma once

#include <coppice/parallel/forms/value/cursor.hpp>
#include <coppice/parallel/forms/value/frontier.hpp>
#include <coppice/parallel/forms/value/large_stack.hpp>

namespace coppice::detail {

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

template <Problem P, class Policy>
class ValueWalker : public Task {
public:
    using Node = typename P::Node;

    ValueWalker(ValueTree<P>& tree, OpenNodes<P> open, Findings& findings)
        : frontier_(std::move(open)), problem_(tree.problem), tally_(findings), tree_(tree) {
        if constexpr (shuffles) {
            if (findings.table) coins_ = findings.table->next_seed();
        }
    }

    [[gnu::noinline]] Walked advance(Pacer& pacer) override {
        pacer_ = &pacer;
        pause_ = Pause::none;
        is_over_ = false;
        nodes_ = 0;
        stack_floor_ = stack_position() - stack_budget;
        Fuel fuel = 0;
        while (!frontier_.open.empty() && pause_ == Pause::none && !is_over_) {
            if (fuel == 0) fuel = refuel();
            if (fuel > 0) fuel = walk_next(fuel);
        }
        large_stack_.release();
        return tally_.report(nodes_ - fuel);
    }

    Extent extent() const override { return frontier_.extent(); }

    std::unique_ptr<Task> split(Cut cut) override {
        return tree_.walker_for(frontier_.split(cut), *tally_.findings);
    }

    [[gnu::cold]] std::string pack() const override {
        if constexpr (TravelsAsBytes<P>) return frontier_.pack();
        return {};
    }

    [[gnu::cold]] void trace(Guide& guide) const override {
        ValueCursor<P, Policy>(tree_, &frontier_.open).trace({}, guide);
    }

    static OpenNode<Node> root_of(const P& problem) {
        return {problem.root(), HasExpandRoot<P> ? special_root : first_phase};
    }

protected:
    Frontier<OpenNode<Node>> frontier_;
    const P& problem_;
    Tally tally_;

private:
    static constexpr bool is_large = sizeof(Node) > 128;

    // Levels of the tree that one call covers. The compiler may inline them into each other, as it
    // does with a hand-written recursion, but is not forced to: code would grow as k^levels when
    // `expand` calls `child` from k places. Compared with copying a large node or reading the
    // table, a call costs nothing.
    static constexpr int unrolled_levels = is_large || HasMergeKey<P> ? 1 : 7;
    // Unrolled code begins at this phase too, or a tree of up to seven levels would have none.
    static constexpr int middle_phase = 3;
    static constexpr int first_phase = root_phase<unrolled_levels>;
    static constexpr bool shuffles = HasMergeKey<P> && !Policy::order_matters;
    static constexpr bool fits_in_registers =
        sizeof(Node) <= 32 && std::is_trivially_copyable_v<Node>;
    static constexpr std::uintptr_t stack_budget =
        256 * 1024 + 4 * std::min(sizeof(Node), std::size_t{128} * 1024);
    static constexpr std::uint64_t children_between_polls = 4096;
    static constexpr std::size_t batch_bytes = std::size_t{1} << 20;

    template <int Depth>
    using Fixed = FixedPhase<Depth, unrolled_levels>;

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
        std::optional<ObjectiveOf<P>> incumbent() const {
            return decoded<P>(code_to_beat<P, Policy>(walker.tally_));
        }
        template <std::integral Integer>
        static Integer random(Integer /*count*/) {
            return 0;
        }
    };

    // Threads that took children in one order would enter the same states at the same time, and
    // gain nothing from each other. So each puts off a node's first child if its own coin says so.
    template <class Phase>
    struct ShufflingChild : Child<Phase> {
        bool puts_off;
        std::optional<Node>& first;

        void operator()(const Node& node) const {
            puts_off && !first ? void(first.emplace(node)) : Child<Phase>::operator()(node);
        }
    };

    bool toss_coin() {
        coins_ *= 0xd1342543de82ef95;
        return coins_ >> 63 != 0;
    }

    // The node is already paid for. Returns the fuel that is left.
    template <class Phase>
    Fuel enter(const P& problem, const Node& node, Phase phase, Fuel fuel) {
        if (problem.is_solution(node)) {
            if (Policy::take(tally_, problem, node, PackValue<P>())) return end_walk(fuel);
            if constexpr (!ExpandsSolutions<P>) return fuel;
        }
        if (!Policy::is_promising(tally_, problem, node)) {
            return bound_has_failed<P>(tally_) ? end_walk(fuel) : fuel;
        }
        if constexpr (HasMergeKey<P>) {
            if (phase == special_root) return fall_into_step(node, phase, fuel);
            const bool has_failed = merge_or_expand<Policy>(
                tally_, problem, node, [&] { return nodes_ - fuel; },
                [&] { fuel = descend(node, fuel); });
            return has_failed ? end_walk(fuel) : fuel;
        } else if constexpr (std::is_same_v<Phase, int>) {
            return go_down(node, phase, fuel);
        } else if constexpr (std::is_same_v<Phase, Stepping>) {
            const Fuel left = phase.expects_leaf() ? expand(problem, node, after(phase), fuel)
                                                   : go_down(node, phase, fuel);
            phase.note(left == fuel && phase != 0);  // only `descend` can move to the large stack
            return left;
        } else if constexpr (Phase::value > 0) {
            return expand(problem, node, typename Phase::Next{}, fuel);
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
        if constexpr (shuffles) {
            std::optional<Node> first;
            ShufflingChild<Phase> shuffling{child, toss_coin(), first};
            expand_node(problem, node, shuffling);
            if (first) child(*first);
        } else {
            expand_node(problem, node, child);
        }
        return fuel;
    }

    static int after(int phase) { return (phase + 1) % unrolled_levels; }

    [[gnu::always_inline]] Fuel go_down(const Node& node, int phase, Fuel fuel) {
        return phase == 0 ? descend(node, fuel) : fall_into_step(node, phase, fuel);
    }

    [[gnu::noinline]] Fuel descend(const Node& node, Fuel fuel) {
        if (stack_position() < stack_floor_) [[unlikely]] {
            if constexpr (Policy::order_matters || HasMergeKey<P>) {
                if (!large_stack_.is_in_use()) return descend_on_large_stack(node, fuel);
            }
            fuel = unwind(fuel);
        }
        // Through a reference, each node would wait for two loads after every mispredicted branch.
        std::conditional_t<IsPlainWords<P>, const P, const P&> problem = problem_;
        return expand(problem, node, Fixed<unrolled_levels + 1>{}, fuel);
    }

    // Unwinding would make all the open children now: before the incumbent has improved, or a table
    // has heard of the nodes to their left.
    [[gnu::noinline, gnu::cold]] Fuel descend_on_large_stack(const Node& node, Fuel fuel) {
        const bool has_run = large_stack_.run(tree_.plan().threads, stack_floor_,
                                              [&] { fuel = descend(node, fuel); });
        return has_run ? fuel : fall_into_step(node, 0, unwind(fuel));
    }

    [[gnu::noinline]] Fuel fall_into_step(const Node& node, int phase, Fuel fuel) {
        if constexpr (HasExpandRoot<P>) {
            if (phase == special_root) {
                Child<int> child{*this, problem_, fuel, first_phase};
                problem_.expand_root(child);
                return fuel;
            }
        }
        std::conditional_t<IsPlainWords<P>, const P, const P&> problem = problem_;
        if constexpr (unrolled_levels > middle_phase) {
            if (phase == middle_phase) {
                return expand(problem, node, Fixed<middle_phase + 1>{}, fuel);
            }
            std::uint64_t leaves = 0;
            return expand(problem, node, Stepping{after(phase), leaves}, fuel);
        } else {
            return expand(problem, node, after(phase), fuel);
        }
    }

    [[gnu::noinline, gnu::cold]] Fuel out_of_fuel(auto&& node, int phase) {
        if (!unwinding_) {
            if (const Fuel fuel = refuel(); fuel > 0) return enter(problem_, node, phase, fuel - 1);
            unwinding_ = true;
        }
        ++tally_.interruptions;
        if (!is_over_) {
            park(std::forward<decltype(node)>(node), phase);
            if (++parked_ % children_between_polls == 0 && !is_over_) poll();
        } else if constexpr (CanThrowThroughExpand<P>) {
            patience_.spend();
        }
        return 0;
    }

    // Where nobody will walk them, one node is enough to show that work was left.
    [[gnu::noinline]] void park(auto&& node, int phase) noexcept try {
        frontier_.park({std::forward<decltype(node)>(node), phase});
        if (pause_ == Pause::for_good) give_up();
    } catch (...) {
        tally_.fail(std::current_exception());
        give_up();
    }

    [[gnu::always_inline]] Fuel end_walk(Fuel fuel) {
        give_up();
        return unwind(fuel);
    }

    [[gnu::noinline, gnu::cold]] void give_up() noexcept {
        ++tally_.interruptions;
        is_over_ = true;
        const std::uintptr_t in_use = stack_floor_ + stack_budget - stack_position();
        patience_.start(Patience::like_a_throw(large_stack_.is_in_use() ? stack_budget : in_use));
    }

    // Keeps a very wide level from taking unbounded time or memory while the stack unwinds.
    [[gnu::noinline]] void poll() {
        Request request{nodes_ - set_aside_, 0};
        const bool may_go_on = pause_ == Pause::to_share || pause_ == Pause::to_look;
        if (may_go_on && frontier_.parked_bytes() >= batch_bytes) {
            request.batch = tree_.walker_for(frontier_.take_parked(), *tally_.findings);
            pause_ = Pause::none;
            unwinding_ = false;
        }
        if (pacer_->refuel(std::move(request)).pause == Pause::for_good) {
            pause_ = Pause::for_good;
            unwinding_ = true;
        }
    }

    Fuel refuel() {
        const Grant grant = pacer_->refuel({nodes_});
        nodes_ += last_slice_ = grant.fuel;
        pause_ = grant.pause;
        return grant.fuel;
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
        parked_ = 0;
        return std::exchange(set_aside_, 0);
    }

    Fuel walk_next(Fuel fuel) {
        try {
            const OpenNode<Node> next = frontier_.take_next();
            fuel = enter(problem_, next.node, next.phase, fuel - 1);
        } catch (...) {
            // An error thrown after the end is one that a plain recursion would never have met.
            if (!is_over_) is_over_ = tally_.fail(std::current_exception());
            // The fuel was in a register, so the nodes of the last slice go uncounted.
            fuel = unwinding_ ? 0 : last_slice_;
        }
        if (tally_.walked.has_ended()) frontier_.open.clear();
        return fuel + finish_unwinding();
    }

    ValueTree<P>& tree_;
    std::uintptr_t stack_floor_ = 0;
    LargeStack large_stack_;
    Pacer* pacer_ = nullptr;
    std::uint64_t nodes_ = 0;  // includes the fuel not yet spent
    Fuel last_slice_ = 0;
    Fuel set_aside_ = 0;
    Pause pause_ = Pause::none;
    bool unwinding_ = false;
    bool is_over_ = false;      // no further node is kept
    std::uint64_t parked_ = 0;  // in this unwinding
    Patience patience_;
    std::uint64_t coins_ = 0;  // 0 keeps the order
};

}  // namespace coppice::detail
