// The one piece of code that walks a tree, under every engine.
//
// It is ordinary recursion with a fuel counter, which travels in a register. When the fuel is
// spent the walker asks its Pacer for more. If there is none, `child` parks nodes instead of
// descending and the stack unwinds, which leaves the whole open frontier in depth-first order:
// ready to be resumed, split or sent elsewhere.
#pragma once

#include <coppice/parallel/detail/goals.hpp>
#include <coppice/parallel/detail/task.hpp>

#include <exception>
#include <iterator>
#include <utility>
#include <vector>

namespace coppice::detail {

template <Problem P, class GoalPolicy>
class Walker final : public Task {
public:
    using Node = typename P::Node;

    Walker(const P& problem, Findings<P>& findings, std::vector<Node> open)
        : problem_(problem), goal_{{&findings}}, open_(std::move(open)) {}

    Step advance(Pacer& pacer) override {
        pacer_ = &pacer;
        paused_ = false;
        stack_floor_ = stack_position() - stack_budget;
        Fuel fuel = 0;
        while (!open_.empty() && !paused_ && !hit_) {
            if (fuel == 0) fuel = refuel();
            if (fuel > 0) fuel = walk_next(fuel);
        }
        nodes_ -= fuel;
        if (hit_) return Step::hit;
        if (!open_.empty()) return Step::paused;
        if (error_) std::rethrow_exception(error_);
        return Step::exhausted;
    }

    std::unique_ptr<Task> split(Cut cut) override {
        std::vector<Node> kept;
        std::vector<Node> given;
        const std::size_t size = open_.size();
        for (std::size_t i = 0; i < size; ++i) {
            const bool give = cut == Cut::far_half ? i < size / 2 : (size - i) % 2 == 0;
            (give ? given : kept).push_back(std::move(open_[i]));
        }
        open_ = std::move(kept);
        auto other = std::make_unique<Walker>(problem_, *goal_.findings, std::move(given));
        other->error_ = std::exchange(error_, nullptr);
        return other;
    }

    std::size_t open_nodes() const override { return open_.size(); }
    void publish() override { goal_.publish(); }
    std::uint64_t nodes() const override { return nodes_; }
    std::uint64_t solutions() const override { return goal_.solutions; }

private:
    // Levels of the tree that one call covers. The compiler may inline them into each other, as it
    // does with a hand-written recursion, but is not forced to: code would grow as k^levels when
    // `expand` calls `child` from k places.
    static constexpr int unrolled_levels = 8;
    static constexpr std::uintptr_t stack_budget = 256 * 1024;

    template <int Level>
    struct Child {
        Walker& walker;
        Fuel& fuel;

        // The out-of-line paths get a copy, so that `node` itself can stay in registers.
        void operator()(const Node& node) const {
            if (--fuel < 0) [[unlikely]] {
                fuel = walker.out_of_fuel(Node(node));
            } else if constexpr (Level < unrolled_levels) {
                fuel = walker.template enter<Level>(node, fuel);
            } else {
                fuel = walker.descend(node, fuel);
            }
        }
        std::optional<std::int64_t> incumbent() const { return walker.goal_.incumbent(); }
    };

    // The node is already paid for. Returns the fuel that is left.
    template <int Level>
    Fuel enter(const Node& node, Fuel fuel) {
        if (problem_.is_solution(node)) {
            if (goal_.take(problem_, node)) {
                hit_ = true;
                return unwind(fuel);
            }
            if constexpr (!ExpandsSolutions<P>) return fuel;
        }
        if (!goal_.is_promising(problem_, node)) return fuel;
        Child<Level + 1> child{*this, fuel};
        problem_.expand(node, child);
        return fuel;
    }

    [[gnu::noinline]] Fuel descend(const Node& node, Fuel fuel) {
        if (stack_position() < stack_floor_) [[unlikely]] {
            unwind(fuel + 1);
            return out_of_fuel(Node(node));
        }
        return enter<0>(node, fuel);
    }

    [[gnu::noinline, gnu::cold]] Fuel out_of_fuel(Node&& node) {
        if (!unwinding_) {
            if (const Fuel fuel = refuel(); fuel > 0) return descend(node, fuel - 1);
            unwinding_ = true;
        }
        if (!hit_) parked_.push_back(std::move(node));
        return 0;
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

    Fuel walk_next(Fuel fuel) {
        const Node node = std::move(open_.back());
        open_.pop_back();
        try {
            fuel = descend(node, fuel - 1);
        } catch (...) {
            if (!GoalPolicy::ends_at_hit) throw;
            // A plain recursion would have searched the parked nodes first, and might have stopped
            // at a hit among them. So the error waits behind them, in place of all that follows.
            error_ = std::current_exception();
            open_.clear();
            fuel = 0;
        }
        std::move(parked_.rbegin(), parked_.rend(), std::back_inserter(open_));
        parked_.clear();
        unwinding_ = false;
        return fuel + std::exchange(set_aside_, 0);
    }

    [[gnu::always_inline]] static std::uintptr_t stack_position() {
        return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    }

    const P& problem_;
    GoalPolicy goal_;
    std::uintptr_t stack_floor_ = 0;
    std::vector<Node> open_;    // the next node is at the back
    std::vector<Node> parked_;  // while unwinding; the next node is at the front
    std::exception_ptr error_;
    Pacer* pacer_ = nullptr;
    std::uint64_t nodes_ = 0;  // while advancing, includes the fuel not yet spent
    Fuel set_aside_ = 0;
    bool unwinding_ = false;
    bool paused_ = false;
    bool hit_ = false;
};

}  // namespace coppice::detail
