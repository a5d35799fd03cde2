// The tasks of one search that wait for a thread, and how the search ends.
//
// A hit or an error is a termination. Among unordered tasks the earliest one cancels all others.
// Ordered tasks each hold a slot in one left-to-right list: a termination cancels only what lies to
// its right, and gives way to a later one from its left. The leftmost therefore decides, as it does
// in a plain recursion.
#pragma once

#include <coppice/parallel/core/search.hpp>

#include <atomic>
#include <exception>
#include <list>
#include <mutex>
#include <vector>

namespace coppice::detail {

struct Termination {
    std::unique_ptr<Kept> hit;
    std::exception_ptr error;
};

// A task's slot in the list. The task itself is here only while it waits.
struct Slot {
    std::unique_ptr<Task> task;
    int holder = 0;
    std::atomic<bool> cancelled = false;
};

// A task in the hands of a worker, who must in the end retire it or put it back.
struct HeldTask {
    std::unique_ptr<Task> task;
    std::list<Slot>::iterator slot;  // ordered tasks only
    int holder = 0;                  // the worker that last ran it
};

class TaskQueue {
public:
    explicit TaskQueue(bool ordered) : ordered_(ordered) {}

    bool is_ordered() const { return ordered_; }
    bool is_ended() const { return ended_; }

    // Among unordered tasks these four take no lock, so a task per node stays affordable.
    HeldTask open(std::unique_ptr<Task> root);
    HeldTask split(HeldTask& held, Cut cut);
    HeldTask open_left_of(const HeldTask& held, std::unique_ptr<Task> task);
    void retire(HeldTask held);

    bool is_cancelled(const HeldTask& held) const {
        return (ordered_ ? held.slot->cancelled : ended_).load(std::memory_order_relaxed);
    }

    void put_back(HeldTask held);

    // A task is ahead if someone holds one to its left.
    std::optional<HeldTask> take_leftmost(bool may_be_ahead = true);
    bool is_ahead(const HeldTask& held);

    // Takes note of how a walk ended. Returns true if the task goes on, and takes it if not.
    bool settle(HeldTask& held, Walked walked);

    // Cancels everything, for an error of the engine's own.
    void fail(std::exception_ptr error);

    // The rest is for when no task is in anyone's hands.
    bool has_waiting() const { return !ended_ && !slots_.empty(); }
    std::vector<const Task*> waiting() const;  // from left to right
    const Termination& termination() const { return termination_; }

    // Makes the hit the search's solution, or throws the error. A limit that left work undone
    // leaves the outcome open, and then the totals have `halt` as their status.
    void conclude(Search& search, Status halt, Totals& totals);

private:
    void end(const HeldTask& held, Termination termination);
    void cancel_from(std::list<Slot>::iterator slot);

    const bool ordered_;
    std::atomic<bool> ended_ = false;  // among ordered tasks, only by `fail`
    std::mutex mutex_;
    std::list<Slot> slots_;
    Termination termination_;
};

}  // namespace coppice::detail
