#include <coppice/parallel/engines/thread_allowance.hpp>
#include <coppice/parallel/engines/thread_pool.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <oneapi/tbb/task_scheduler_observer.h>

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

// Null unless the program has LeakSanitizer, which it may have even if this library has not.
extern "C" [[gnu::weak]] void __lsan_disable();
extern "C" [[gnu::weak]] void __lsan_enable();

namespace coppice::detail {
namespace {

// A destructor may search after this thread's `spare_arena` is gone. A bool outlives them all.
thread_local bool thread_is_ending = false;

// A new arena costs as much as a small search, so each calling thread keeps its last one. A pool
// takes it away while it works, since a search may start another.
//
// tbb::finalize fails while any arena is alive. It first takes its thread out of the arena that the
// thread is in, so we observe that one, and let go of the spare when the thread leaves. A worker of
// oneTBB keeps none, since it leaves in its own time and tbb::finalize would not wait.
class SpareArena final : tbb::task_scheduler_observer {
public:
    ~SpareArena() override {
        observe(false);
        thread_is_ending = true;
    }

    std::unique_ptr<tbb::task_arena> take(int threads) {
        return arena_ && arena_->max_concurrency() == threads ? std::move(arena_) : nullptr;
    }

    void keep(std::unique_ptr<tbb::task_arena> arena) {
        if (!is_in_observed_arena_) observe_present_arena();
        if (!is_worker_) arena_ = std::move(arena);
    }

private:
    // oneTBB holds its note of an observer in memory that LeakSanitizer cannot see, until the
    // thread ends. For the main thread that is after the check, which would call it a leak.
    void observe_present_arena() {
        observe(false);
        if (__lsan_disable != nullptr) __lsan_disable();
        observe(true);
        if (__lsan_enable != nullptr) __lsan_enable();
        is_in_observed_arena_ = true;
    }

    // Both are called for every thread in the observed arena, and `observe` calls the first.
    void on_scheduler_entry(bool is_worker) override {
        if (std::this_thread::get_id() == owner_) is_worker_ = is_worker;
    }

    void on_scheduler_exit(bool /*is_worker*/) override {
        if (std::this_thread::get_id() != owner_) return;
        is_in_observed_arena_ = false;
        arena_.reset();
    }

    const std::thread::id owner_ = std::this_thread::get_id();
    std::unique_ptr<tbb::task_arena> arena_;
    bool is_in_observed_arena_ = false;
    bool is_worker_ = false;
};

thread_local SpareArena spare_arena;

std::unique_ptr<tbb::task_arena> arena_for(int threads) {
    std::unique_ptr<tbb::task_arena> spare = thread_is_ending ? nullptr : spare_arena.take(threads);
    return spare ? std::move(spare) : std::make_unique<tbb::task_arena>(threads);
}

std::size_t worker_stack_size() {
    return tbb::global_control::active_value(tbb::global_control::thread_stack_size);
}

}  // namespace

struct ThreadPool::Threads {
    std::optional<tbb::global_control> oversubscription;
    std::unique_ptr<tbb::task_arena> arena;
    tbb::task_group* group = nullptr;
};

ThreadPool::ThreadPool(int threads) : threads_(std::make_unique<Threads>()) {
    threads = thread_allowance(threads, worker_stack_size);
    // The lowest control in the process wins, so a needless one would throttle the host.
    if (threads > tbb::info::default_concurrency()) {
        threads_->oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    // Asked for more than a host's control or its own ceiling allows, oneTBB would print a warning.
    const std::size_t allowed =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    threads_->arena = arena_for(static_cast<int>(std::min<std::size_t>(threads, allowed)));
}

ThreadPool::~ThreadPool() {
    if (!thread_is_ending) spare_arena.keep(std::move(threads_->arena));
}

int ThreadPool::size() const { return threads_->arena->max_concurrency(); }

void ThreadPool::run(const std::function<void()>& start) {
    threads_->arena->execute([&] {
        tbb::task_group group;
        threads_->group = &group;
        group.run_and_wait(start);
    });
}

void ThreadPool::submit(std::unique_ptr<Work> work) {
    threads_->group->run([work = std::move(work)] { work->run(); });
}

int ThreadPool::worker() { return tbb::this_task_arena::current_thread_index(); }

void ThreadPool::isolate(const std::function<void()>& users_code) {
    tbb::this_task_arena::isolate(users_code);
}

}  // namespace coppice::detail
