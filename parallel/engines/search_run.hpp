// One search under way in one process. It walks tasks within the limits and keeps the counts, so an
// engine only has to say when a task is split and who gets it.
#pragma once

#include <coppice/parallel/engines/limits.hpp>
#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/engines/task_queue.hpp>
#include <coppice/parallel/engines/thread_pool.hpp>

#include <concepts>

namespace coppice::detail {

class Slices;

// The callbacks through which an engine controls one walk.
struct Sharing {
    // Asked after each slice, with the number of slices in this walk so far. True pauses the walk.
    std::function<bool(int slices)> wants_pause;

    // Called in place of that pause, if a level is too wide: see Request.
    std::function<void(HeldTask batch)> search_batch;
};

// A task for each child of a node, from left to right. If each would have to replay thousands of
// others, the tasks are a few stretches of the children instead.
struct Unfolded {
    std::vector<HeldTask> tasks;
    bool are_nodes = true;
};

class SearchRun {
public:
    // The search and the options must outlive the run.
    SearchRun(Search& search, const Options& options, Observer* observer, const Tuning& tuning);

    const Options& options() const { return options_; }
    const Tuning& tuning() const { return tuning_; }
    TaskQueue& queue() { return queue_; }
    SearchLimits& limits() { return limits_; }
    bool is_at_limit() const { return limits_.status() != Status::complete; }
    bool is_halted() const { return is_at_limit() || limits_.has_ended_pass() || wants_pause(); }

    // Returns the task if it was paused with work left. Otherwise it is done, was cancelled, or
    // waits in the queue because of a limit or a pause.
    std::optional<HeldTask> walk(HeldTask held, const Sharing& sharing);
    void walk_to_end(HeldTask held);

    // Enters the task's one node, and splits what lies below it.
    Unfolded unfold(HeldTask held);

    // Call it before a split. Where sharing would give a wrong answer for a problem that remembers,
    // it now and then tests that this one does not, and throws if it does.
    void test_before_sharing(const Task& task);

    void count_splits(int splits) { worker(worker_number()).splits += splits; }

    // Until this is called there is one worker, and nothing of oneTBB has been touched.
    void with_pool(const std::function<void(int threads)>& start);

    template <std::invocable Function>
    void spawn(Function function) {
        pool_->spawn([this, work = std::move(function)]() mutable { fail_if_it_throws(work); });
    }

    // When the engine has returned: the counts alone, or with the outcome, which may be a throw.
    Totals totals();
    Totals conclude();

private:
    friend class Slices;

    // Aligned so that two workers never write to one cache line.
    struct alignas(128) Worker {
        Fuel slice = 1;
        Counts counts;
        std::uint64_t splits = 0;
        std::vector<Span> spans;
    };

    template <std::invocable Function>
    void fail_if_it_throws(Function&& function) {
        try {
            function();
        } catch (...) {
            queue_.fail(std::current_exception());
        }
    }

    int threads() const { return options_.threads > 0 ? options_.threads : usable_cores(); }
    bool wants_pause() const { return observer_ != nullptr && observer_->wants_pause(); }
    int worker_number() const { return pool_ ? ThreadPool::worker() : 0; }
    Worker& worker(int number) { return number == 0 ? caller_ : workers_[number - 1]; }

    // Returns true if the task goes on. If not, the queue has taken it.
    bool advance(HeldTask& held, Slices& slices);
    void cut_into_stretches(HeldTask held, int count, std::vector<HeldTask>& stretches);
    double seconds() const;
    void record_span(const HeldTask& held, int number, double start);

    Worker caller_;
    Search& search_;
    const Options& options_;
    const Tuning tuning_;
    Observer* const observer_;
    const bool records_spans_;
    const Clock::time_point start_;
    SearchLimits limits_;
    TaskQueue queue_;
    std::vector<Worker> workers_;
    ThreadPool* pool_ = nullptr;
    int threads_refused_ = 0;
    std::atomic<std::uint64_t> next_test_at_ = 0;  // in one worker's nodes
};

// Whether sharing a search's work on that engine needs a problem that does not remember.
bool sharing_needs_a_fixed_tree(const Search& search, Engine engine);

}  // namespace coppice::detail
