// All that the engines ask of oneTBB. ThreadSanitizer cannot see inside that library, so the race
// tests link the same engines to a pool of plain threads instead.
#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <utility>

namespace coppice::detail {

class ThreadPool {
public:
    explicit ThreadPool(int threads);
    ~ThreadPool();

    // Fewer than were asked for, if the system, oneTBB or the host program allows no more.
    int size() const;

    // Runs `start` on the calling thread, which then helps until all spawned work has ended.
    void run(const std::function<void()>& start);

    // The rest may only be called from within `run`.

    // Any idle thread of the pool may make the call; a thread takes its own newest first.
    // The function must not throw.
    template <std::invocable Function>
    void spawn(Function function) {
        struct Call final : Work {
            explicit Call(Function&& callee) : callee_(std::move(callee)) {}
            void run() noexcept override { callee_(); }

        private:
            Function callee_;
        };
        submit(std::make_unique<Call>(std::move(function)));
    }

    // The calling thread's number, below `size`. It is 0 for the one that called `run`.
    static int worker();

    // If the user's code waits for parallel work of its own, its thread takes none of our tasks
    // meanwhile.
    static void isolate(const std::function<void()>& users_code);

private:
    // Unlike std::function, this can hold a function that owns a task.
    struct Work {
        virtual ~Work() = default;
        virtual void run() noexcept = 0;
    };
    struct Threads;

    void submit(std::unique_ptr<Work> work);

    std::unique_ptr<Threads> threads_;
};

}  // namespace coppice::detail
