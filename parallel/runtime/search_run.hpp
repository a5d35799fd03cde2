// One search under way in one process. It walks tasks within the limits and keeps the counts, so an
// engine only has to say when a task is split and who gets it.
#pragma once

#include <coppice/parallel/runtime/limits.hpp>
#include <coppice/parallel/runtime/observer.hpp>
#include <coppice/parallel/runtime/task_queue.hpp>
#include <coppice/parallel/runtime/thread_pool.hpp>

#include <concepts>

namespace coppice::detail {

// The callbacks through which an engine controls one walk.
struct Sharing {
    // Asked after each slice, with the number of slices in this walk so far. True pauses the walk.
    std::function<bool(int slices)> wants_pause;

    // Called in place of that pause, if a level is too wide: see Pacer.
    std::function<void(HeldTask batch)> search_batch;
};

class SearchRun {
public:
    // The options must outlive the run.
    SearchRun(const Options& options, Goal goal, Observer* observer, const Tuning& tuning);

    const Options& options() const { return options_; }
    const Tuning& tuning() const { return tuning_; }
    TaskQueue& queue() { return queue_; }
    bool is_at_limit() const { return limits_.status() != Status::complete; }
    bool is_halted() const { return is_at_limit() || wants_pause(); }

    // Returns the task if it was paused with work left. Otherwise it is done, was cancelled, or
    // waits in the queue because of a limit or a pause.
    std::optional<HeldTask> walk(HeldTask held, const Sharing& sharing);
    void walk_to_end(HeldTask held);

    // Enters the task's one node, and returns a task for each child, from left to right.
    std::vector<HeldTask> unfold(HeldTask held);

    void count_splits(int splits) { worker(worker_number()).splits += splits; }

    // Until this is called there is one worker, and nothing of oneTBB has been touched.
    void with_pool(const std::function<void(int threads)>& start);

    template <std::invocable Function>
    void spawn(Function function) {
        pool_->spawn([this, work = std::move(function)]() mutable { fail_if_it_throws(work); });
    }

    // When the engine has returned: the counts alone, or with the outcome, which may be a throw.
    Result totals();
    Result conclude(const Search& search);

private:
    class Slices;

    // Aligned so that two workers never write to one cache line.
    struct alignas(128) Worker {
        Fuel slice = 1;
        std::uint64_t nodes = 0;
        std::uint64_t vector_nodes = 0;
        std::uint64_t solutions = 0;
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

    bool wants_pause() const { return observer_ != nullptr && observer_->wants_pause(); }
    int worker_number() const { return pool_ ? ThreadPool::worker() : 0; }
    Worker& worker(int number) { return number == 0 ? caller_ : workers_[number - 1]; }

    // Returns true if the task goes on. If not, the queue has taken it.
    bool advance(HeldTask& held, Slices& slices);
    double seconds() const;
    void record_span(const HeldTask& held, int number, double start);

    Worker caller_;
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
};

}  // namespace coppice::detail
