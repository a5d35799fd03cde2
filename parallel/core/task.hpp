// A task is part of a search, and a pacer controls it while it runs. Engines know a tree only
// through these two, so they are compiled once.
#pragma once

#include <coppice/parallel/core/numbers.hpp>

#include <exception>
#include <memory>
#include <string>
#include <utility>

namespace coppice::detail {

class Guide;
class Task;

// A number of nodes that may still be entered.
using Fuel = std::int64_t;

// Why a task must return, from the weakest reason to the strongest.
enum class Pause {
    none,
    to_share,  // with an idle worker
    to_look,   // at what is left, for a checkpoint or a forecast
    to_list,   // the children of the last node entered, so all of them must be known
    to_halt,   // though someone else will go on with it
    for_good,  // nobody will walk what is left
};

// What a running task tells its pacer.
struct Request {
    std::uint64_t nodes = 0;  // entered since `advance` began

    // How many nodes it enters at once: its slices may be that many times as long. With 0 it is
    // busy without entering any, and asks only whether it should stop.
    Fuel stride = 1;

    Pause heeds = Pause::to_share;  // a pause for any weaker reason would not pay yet
    Fuel least = 1;                 // a smaller grant must come only from the node limit
    std::uint64_t tentative = 0;    // further nodes, which it may yet throw away

    // A pause to share or to look may meet a level that is too wide to store. The task then hands
    // over what it has stored, which lies left of all its other work, and does not pause after all.
    std::unique_ptr<Task> batch = nullptr;
};

// Either fuel or a pause.
struct Grant {
    Fuel fuel = 0;
    Pause pause = Pause::none;
};

class Pacer {
public:
    // A task calls it when it has a node to enter and has spent its fuel. An exception could not
    // pass through an `expand` that is noexcept.
    virtual Grant refuel(Request request) noexcept = 0;

protected:
    ~Pacer() = default;
};

// A solution that outlives its node. The public functions know the type of what it holds.
struct Kept {
    virtual ~Kept() = default;
    std::string packed;  // as the task that holds only its node, if the search's tasks travel
};

// What one call of `advance` did. A hit or an error lies just right of the nodes that stay open:
// a plain recursion would have searched those first.
struct Walked {
    Counts counts;
    std::unique_ptr<Kept> hit;  // what `first` or `any` wants
    std::exception_ptr error;

    bool has_ended() const { return hit || error; }

    // For a task that makes several walks in one call.
    void append(Walked later) {
        add_to(counts, later.counts);
        hit = std::move(later.hit);
        error = std::move(later.error);
    }
};

// What a task has left. One that cannot see ahead may count nodes that turn out not to exist.
struct Extent {
    bool has_work = false;
    bool can_split = false;
    std::size_t bytes = 0;           // of its open nodes, less any memory that they own
    std::uint64_t replay_steps = 0;  // the children that another worker must make to get there
};

enum class Cut {
    far_half,      // keeps depth-first order between the two tasks, as `first` needs
    every_other,   // halves the work whatever the shape of the tree
    all_but_next,  // keeps the order too
};

// Some open nodes, in depth-first order, and everything below them.
class Task {
public:
    virtual ~Task() = default;

    // Walks until the pacer pauses it, nothing is left, or it meets a hit or an error.
    virtual Walked advance(Pacer& pacer) = 0;

    virtual Extent extent() const = 0;

    // Gives away part of the open nodes.
    virtual std::unique_ptr<Task> split(Cut cut) = 0;

    // For Search::unpack. Packed tasks that are joined from left to right are again a packed task.
    virtual std::string pack() const = 0;

    // Walks a copy of the open nodes as the guide directs. Throws what the problem throws.
    virtual void trace(Guide& guide) const = 0;
};

// Enters at most `nodes` nodes, and then pauses for that reason.
Walked advance_by(Task& task, Fuel nodes, Pause pause = Pause::to_halt);

}  // namespace coppice::detail
