// The tasks of one search that wait for a thread, and how the search ends.
//
// A hit or an error is an ending. Among unordered tasks the earliest ending cancels all others.
// Ordered tasks each hold a place in one left-to-right list: an ending cancels only what lies to
// its right, and gives way to a later ending from its left. The leftmost therefore decides, as it
// does in a plain recursion.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <atomic>
#include <exception>
#include <list>
#include <mutex>
#include <vector>

namespace coppice::detail {

struct Ending {
    std::unique_ptr<Task> hit;
    std::exception_ptr error;
};

// A task's slot in the list. The task itself is here only while it waits.
struct Place {
    std::unique_ptr<Task> task;
    int holder = 0;
    std::atomic<bool> cancelled = false;
};

// A task in the hands of a worker, who must in the end retire it or put it back.
struct Job {
    std::unique_ptr<Task> task;
    std::list<Place>::iterator place;  // ordered tasks only
    int holder = 0;                    // the worker that last ran it
};

class Lineup {
public:
    explicit Lineup(bool ordered) : ordered_(ordered) {}

    bool is_ordered() const { return ordered_; }
    bool is_ended() const { return ended_; }

    // Among unordered tasks these three take no lock, so a task a node stays affordable.
    Job open(std::unique_ptr<Task> root);
    Job split(Job& job, Cut cut);
    void retire(Job job);

    bool is_cancelled(const Job& job) const {
        return (ordered_ ? job.place->cancelled : ended_).load(std::memory_order_relaxed);
    }

    void put_back(Job job);
    std::optional<Job> take_leftmost();

    // The ending lies just right of the job's open nodes, which may still hold a hit.
    void end(const Job& job, Ending ending);

    // Takes note of how a walk ended. Returns true if the job goes on, and retires it if not.
    bool settle(Job& job, Step step, std::exception_ptr error);

    // Cancels everything, for an error of the engine's own.
    void fail(std::exception_ptr error);

    // The rest is for when no job is in anyone's hands.
    bool has_waiting() const { return !ended_ && !places_.empty(); }
    const Ending& ending() const { return ending_; }

    // Publishes the hit, or throws the error. A limit that left work undone leaves the outcome
    // open, and then the result has `halt` as its status.
    void conclude(const Search& search, Status halt, Result& result) const;

private:
    void cancel_from(std::list<Place>::iterator place);

    const bool ordered_;
    std::atomic<bool> ended_ = false;  // among ordered tasks, only by `fail`
    std::mutex mutex_;
    std::list<Place> places_;
    Ending ending_;
};

}  // namespace coppice::detail
