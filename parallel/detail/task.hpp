// The line between a problem's types and the engines, which are compiled once and see only this.
#pragma once

#include <coppice/parallel/options.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace coppice::detail {

// A number of nodes that may still be entered.
using Fuel = std::int64_t;

// An engine's only hold on a running task.
class Pacer {
public:
    // Called when the task has a node to enter and no fuel. Returns the next slice, or 0 to pause.
    virtual Fuel refuel() = 0;

protected:
    ~Pacer() = default;
};

enum class Step { paused, exhausted, hit };

enum class Cut {
    far_half,      // keeps depth-first order between the two tasks, as `first` needs
    every_other,   // halves the work whatever the shape of the tree
    all_but_next,  // keeps the order too
};

// Part of a search: some open nodes, in depth-first order, and everything below them.
class Task {
public:
    virtual ~Task() = default;

    // Walks until the pacer pauses it, nothing is left, or it hits what `first` or `any` wants.
    // What the problem throws comes out of here. The nodes that are then still open are those that
    // a plain recursion would have searched before it met the error.
    virtual Step advance(Pacer& pacer) = 0;

    // Enters each open node and goes no deeper, so that their children are open. For `count` only.
    virtual void advance_level() = 0;

    virtual std::size_t open_nodes() const = 0;

    // Gives away part of the open nodes, of which there must be at least two.
    virtual std::unique_ptr<Task> split(Cut cut) = 0;

    // Keeps the open nodes at these positions, which may repeat, and drops the rest.
    virtual void keep_only(std::span<const std::size_t> positions) = 0;

    // The open nodes, the next one first, if the search has a Wire.
    virtual std::string pack() const = 0;

    // Makes this task's hit the answer of its search.
    virtual void publish() = 0;

    // Of this task alone: what it gave away starts from zero.
    virtual std::uint64_t nodes() const = 0;
    virtual std::uint64_t solutions() const = 0;
};

// Turns a search's nodes into bytes and back. Any thread may call it while the search runs.
class Wire {
public:
    virtual std::unique_ptr<Task> unpack(std::string_view nodes) = 0;

    // The hit that was published, or the best solution so far. Empty if there is none.
    virtual std::string pack_solution() = 0;

    // Hands the goal some solutions that were found elsewhere.
    virtual void accept_solutions(std::string_view nodes) = 0;

    // While there is a sink, it takes the place of the callback of `all`. Set it between runs.
    virtual void divert_solutions(std::function<void(std::string_view node)> sink) = 0;

protected:
    ~Wire() = default;
};

// One problem and one goal, and what has been found so far.
class Search {
public:
    virtual ~Search() = default;

    virtual Goal goal() const = 0;

    // Forgets what was found, and returns the task that holds the root.
    virtual std::unique_ptr<Task> start() = 0;

    // Of the best solution so far.
    virtual std::optional<std::int64_t> objective() const = 0;

    // Null unless the problem says that its nodes can travel as bytes.
    virtual Wire* wire() { return nullptr; }
};

struct Observer;

// Throws std::invalid_argument for options that make no sense.
Result run(Search& search, const Options& options, Observer* observer = nullptr);

[[noreturn]] void throw_count_overflow();
[[noreturn]] void throw_bad_weight();
[[noreturn]] void throw_bad_objective();

inline std::uint64_t add_solutions(std::uint64_t some, std::uint64_t more) {
    if (__builtin_add_overflow(some, more, &some)) throw_count_overflow();
    return some;
}

}  // namespace coppice::detail
