#include <coppice/parallel/runtime/thread_pool.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace coppice::detail {
namespace {

// A new arena costs as much as a small search, so each calling thread keeps its last one. A pool
// takes it away while it works, since a search may start another.
thread_local std::unique_ptr<tbb::task_arena> spare_arena;

std::unique_ptr<tbb::task_arena> arena_for(int threads) {
    if (spare_arena && spare_arena->max_concurrency() == threads) return std::move(spare_arena);
    return std::make_unique<tbb::task_arena>(threads);
}

}  // namespace

struct ThreadPool::Threads {
    std::optional<tbb::global_control> oversubscription;
    std::unique_ptr<tbb::task_arena> arena;
    tbb::task_group* group = nullptr;
};

ThreadPool::ThreadPool(int threads) : threads_(std::make_unique<Threads>()) {
    // The lowest control in the process wins, so a needless one would throttle the host.
    if (threads > tbb::info::default_concurrency()) {
        threads_->oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
    // Asked for more than a host's control allows, oneTBB would print a warning.
    const std::size_t allowed =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    threads_->arena = arena_for(static_cast<int>(std::min<std::size_t>(threads, allowed)));
}

ThreadPool::~ThreadPool() { spare_arena = std::move(threads_->arena); }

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
