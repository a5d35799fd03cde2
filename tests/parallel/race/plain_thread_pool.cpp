// The ThreadPool, made of threads that ThreadSanitizer understands.
#include <coppice/parallel/engines/thread_pool.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace coppice::detail {
namespace {

thread_local int worker_number = 0;

}  // namespace

struct ThreadPool::Threads {
    int count;
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<std::unique_ptr<Work>> waiting;
    int unfinished = 1;  // the caller's own start counts too

    void finish_one() {
        const std::scoped_lock lock(mutex);
        if (--unfinished == 0) changed.notify_all();
    }

    std::unique_ptr<Work> next() {
        std::unique_lock lock(mutex);
        changed.wait(lock, [this] { return !waiting.empty() || unfinished == 0; });
        if (waiting.empty()) return nullptr;
        std::unique_ptr<Work> work = std::move(waiting.back());
        waiting.pop_back();
        return work;
    }

    void serve(int number) {
        worker_number = number;
        while (const std::unique_ptr<Work> work = next()) {
            work->run();
            finish_one();
        }
    }
};

ThreadPool::ThreadPool(int threads) : threads_(new Threads{threads}) {}
ThreadPool::~ThreadPool() = default;

int ThreadPool::size() const { return threads_->count; }

void ThreadPool::run(const std::function<void()>& start) {
    std::vector<std::jthread> helpers;
    for (int number = 1; number < threads_->count; ++number) {
        helpers.emplace_back([this, number] { threads_->serve(number); });
    }
    start();
    threads_->finish_one();
    threads_->serve(0);
}

void ThreadPool::submit(std::unique_ptr<Work> work) {
    const std::scoped_lock lock(threads_->mutex);
    threads_->waiting.push_back(std::move(work));
    ++threads_->unfinished;
    threads_->changed.notify_one();
}

int ThreadPool::worker() { return worker_number; }
void ThreadPool::isolate(const std::function<void()>& users_code) { users_code(); }

}  // namespace coppice::detail
