// Observes a running search, for timelines, progress and checkpoints. Timed searches have none.
#pragma once

#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/engines/pace.hpp>

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

namespace coppice::detail {

// A worker ran one task from `start` to `end`, in seconds from the start of the search.
struct Span {
    int worker = 0;
    double start = 0;
    double end = 0;
    std::optional<int> from;  // the other worker that handed the task over

    bool operator==(const Span&) const = default;

    // As a run stores it.
    static void fields(auto& self, auto& field) {
        field("worker", self.worker);
        field("start", self.start);
        field("end", self.end);
        field("from", self.from);
    }
};

class TaskQueue;

class Observer {
public:
    virtual ~Observer() = default;

    // The work that the search begins with.
    virtual std::unique_ptr<Task> start(Search& search) { return search.root(); }

    // Any worker calls this between two slices.
    void tick(Clock::time_point now) {
        if (now >= alarm_.load(std::memory_order_relaxed)) on_alarm(now);
    }

    // If so, every task is to go back to the queue, and the search goes on after `at_pause`.
    bool wants_pause() const { return wants_pause_.load(std::memory_order_relaxed); }

    // A level is too wide to be stored for a pause.
    void give_up_pausing() {
        has_given_up_ = true;
        wants_pause_ = false;
    }

    // At these two no task is running. The end may be that of a limit.
    virtual void at_pause(const TaskQueue& /*queue*/, const Totals& /*totals*/) {}
    virtual void at_end(const TaskQueue& /*queue*/, Totals& /*totals*/) {}

    bool record_spans = false;
    std::vector<Span> spans;  // to be read when the search has ended

    // So far, roughly; may be read while the search runs.
    alignas(128) std::atomic<std::uint64_t> nodes = 0;

protected:
    static constexpr Clock::time_point never = Clock::time_point::max();

    void set_alarm(Clock::time_point time) { alarm_ = time; }
    void want_pause(bool wanted) { wants_pause_ = wanted; }
    bool has_given_up() const { return has_given_up_; }

private:
    virtual void on_alarm(Clock::time_point /*now*/) {}

    alignas(128) std::atomic<Clock::time_point> alarm_ = never;
    std::atomic<bool> wants_pause_ = false;
    std::atomic<bool> has_given_up_ = false;
};

}  // namespace coppice::detail
