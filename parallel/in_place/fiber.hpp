// A function that runs on a stack of its own, and can pause there. Any thread may resume it.
#pragma once

#include <ucontext.h>

#include <cstddef>
#include <cstdint>
#include <functional>

namespace coppice::detail {

class Fiber {
public:
    // Only the pages that are reached take memory.
    static constexpr std::size_t stack_bytes = std::size_t{256} << 20;

    // The body must not throw. Throws std::bad_alloc if there is no room for the stack.
    explicit Fiber(std::function<void()> body);
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    // The body must not be paused.
    ~Fiber();

    // Returns when the body yields or ends. After its end, this starts it again.
    void resume();
    void yield();

    // The body should call `extend` on passing the floor. That lowers it, or gives false if little
    // more than an ordinary thread's stack is left.
    std::uintptr_t floor() const;
    bool extend();

private:
    static void enter(unsigned high, unsigned low);
    void arrive();

    std::function<void()> body_;
    char* stack_;
    bool is_extended_ = false;
    ucontext_t own_{};
    ucontext_t caller_{};

    // What the sanitizers need to follow a switch.
    void* own_race_context_ = nullptr;
    void* callers_race_context_ = nullptr;
    void* fake_stack_ = nullptr;
    const void* callers_stack_ = nullptr;
    std::size_t callers_stack_bytes_ = 0;
};

}  // namespace coppice::detail
