// The line between a problem's types and the engines, which are compiled once and see only this.
#pragma once

#include <coppice/parallel/options.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace coppice::detail {

// A number of nodes that may still be entered.
using Fuel = std::int64_t;

class Task;

// An engine's only way to control a running task.
class Pacer {
public:
    // Called when the task has a node to enter and no fuel. Returns the next slice, or 0 to pause.
    virtual Fuel refuel() = 0;

    // For a walker that is busy without entering nodes: whether it should pause all the same.
    virtual bool is_halted() { return false; }

    // Whether it is halted for good, so that nobody will walk what is left.
    virtual bool is_over() { return false; }

    // Whether the pause is to split the last node entered into its children, so all must be known.
    virtual bool wants_children() const { return false; }

    // For a probe in place, which gives fuel node by node: whether to leave out the one just paid.
    virtual bool skips_node() const { return false; }

    // A pause may meet a level that is too wide to store. A pacer that takes batches is then given
    // what has been stored, which lies left of all the task's other work, and the walk goes on.
    virtual bool takes_batches() const { return false; }
    virtual void take_batch(std::unique_ptr<Task> batch);

protected:
    ~Pacer() = default;
};

enum class Step { paused, exhausted, hit };

enum class Cut {
    far_half,      // keeps depth-first order between the two tasks, as `first` needs
    every_other,   // halves the work whatever the shape of the tree
    all_but_next,  // keeps the order too
};

// Part of a search: some open nodes, in depth-first order, and everything below them. The walker
// decides how they are stored.
class Task {
public:
    virtual ~Task() = default;

    // Walks until the pacer pauses it, nothing is left, or it hits what `first` or `any` wants.
    // What the problem throws comes out of here. The nodes that are then still open are those that
    // a plain recursion would have searched before it met the error.
    virtual Step advance(Pacer& pacer) = 0;

    // Whether any node is open, and whether at least two are. A walker that cannot see ahead may
    // say so of nodes that turn out not to exist.
    virtual bool has_work() const = 0;
    virtual bool can_split() const = 0;

    // While it runs: false if a pause to split it would not pay yet.
    virtual bool may_pause() const { return true; }

    // While it runs: true if it would throw work away, or lose its order, at a pause.
    virtual bool is_speculating() const { return false; }

    // While it runs: how many nodes it enters at once. Its slices may be that many times as long.
    virtual Fuel stride() const { return 1; }

    // For `predict`, in nodes: what another worker must do before it can go on with this task.
    virtual std::uint64_t cost_to_take_over() const { return 0; }

    // The memory that its open nodes take, less any that they own.
    virtual std::size_t bytes() const = 0;

    // Gives away part of the open nodes.
    virtual std::unique_ptr<Task> split(Cut cut) = 0;

    // Makes this task's hit the answer of its search.
    virtual void publish() = 0;

    // Counts for this task alone: a task that is split off starts from zero.
    virtual std::uint64_t nodes() const = 0;
    virtual std::uint64_t solutions() const = 0;
    virtual std::uint64_t vector_nodes() const { return 0; }
};

inline void Pacer::take_batch(std::unique_ptr<Task> /*batch*/) {}

class OneSlice : public Pacer {
public:
    explicit OneSlice(Fuel nodes) : left_(nodes) {}
    virtual ~OneSlice() = default;
    Fuel refuel() override { return std::exchange(left_, 0); }

private:
    Fuel left_;
};

// Enters at most `nodes` nodes.
inline Step advance_by(Task& task, Fuel nodes) {
    OneSlice pacer(nodes);
    return task.advance(pacer);
}

class Sampler;
class NodeList;
class Profiler;
class Wire;
struct VectorPlan;

// One problem and one goal, and what has been found so far.
class Search {
public:
    virtual ~Search() = default;

    virtual Goal goal() const = 0;

    // Forgets what was found, and returns the task that holds the root.
    virtual std::unique_ptr<Task> start() = 0;

    // The objective of the best solution so far.
    virtual std::optional<std::int64_t> objective() const = 0;

    // See extensions.hpp. The sampler holds the task's open nodes, and is null if they are out of
    // its reach. The last two are null if the problem does not offer them.
    virtual std::unique_ptr<Sampler> sampler(const Task& task) = 0;
    virtual std::unique_ptr<Profiler> profiler() = 0;  // forgets what was found
    virtual std::unique_ptr<NodeList> root_list() = 0;
    virtual std::unique_ptr<Wire> wire() = 0;

    // While it probes, no solution is kept, delivered or ends a walk, and the incumbent does not
    // change. Change this only while no task is running.
    virtual void set_probing(bool is_probing) = 0;

    // From the next start on, `best` looks only for what beats it.
    virtual void set_initial_bound(std::optional<std::int64_t> bound) = 0;

    // For a caller that wants only the shape of the tree: a task's count then wraps, where it would
    // have thrown.
    virtual void let_count_wrap() = 0;

    // Holds for the tasks that start from now on. At first there are no vectors.
    virtual void plan_vectors(const VectorPlan& plan) = 0;
};

class Observer;

// Throws std::invalid_argument for options that make no sense. A search with a checkpoint or with
// `on_progress` has an observer of its own, and takes no other.
Result run(Search& search, const Options& options, Observer* observer = nullptr);

// Unlike __builtin_frame_address, this does not tie up a register as the frame pointer.
[[gnu::always_inline]] inline std::uintptr_t stack_position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa());
}

[[noreturn]] void throw_count_overflow();
[[noreturn]] void throw_bad_weight();
[[noreturn]] void throw_bad_objective();

inline std::uint64_t add_solutions(std::uint64_t some, std::uint64_t more) {
    if (__builtin_add_overflow(some, more, &some)) throw_count_overflow();
    return some;
}

}  // namespace coppice::detail
