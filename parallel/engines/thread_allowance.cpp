#include <coppice/parallel/engines/thread_allowance.hpp>

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace coppice::detail {
namespace {

struct Trial {
    std::mutex mutex;
    std::condition_variable arrival;
    std::size_t arrived = 0;
    std::mutex gate;  // locked until no more threads will start
};

void* take_part(void* argument) {
    Trial& trial = *static_cast<Trial*>(argument);
    // A thread's first allocation can reserve a heap that is far larger than its stack.
    void* volatile block = std::malloc(1);
    std::free(block);
    {
        const std::scoped_lock lock(trial.mutex);
        ++trial.arrived;
    }
    trial.arrival.notify_one();
    const std::scoped_lock wait(trial.gate);
    return nullptr;
}

// How many of these threads could be alive at once. std::thread cannot be given a stack size.
int try_threads(std::size_t count, std::size_t stack_size) {
    std::vector<pthread_t> started;
    started.reserve(count);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    Trial trial;
    trial.gate.lock();
    for (pthread_t thread{}; started.size() < count; started.push_back(thread)) {
        if (pthread_create(&thread, &attributes, take_part, &trial) != 0) break;
        std::unique_lock lock(trial.mutex);
        trial.arrival.wait(lock, [&] { return trial.arrived > started.size(); });
    }
    trial.gate.unlock();
    for (const pthread_t thread : started) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return static_cast<int>(started.size());
}

}  // namespace

int thread_allowance(int threads, std::size_t (*stack_size)()) {
    static std::mutex mutex;
    static std::atomic<int> most_tried = 1;
    static std::atomic<int> most_allowed = 1;
    if (threads > most_tried) {
        const std::scoped_lock lock(mutex);
        if (threads > most_tried) {
            // Doubled stacks, and only half of the threads at a limit, leave room for the search.
            const int started = try_threads(threads - 1, 2 * stack_size());
            const int allowed = started == threads - 1 ? threads : 1 + started / 2;
            most_allowed = std::max(most_allowed.load(), allowed);
            most_tried = threads;
        }
    }
    return std::min(threads, most_allowed.load());
}

}  // namespace coppice::detail
