// A function that runs on a stack of its own, and can pause there. Any thread may resume it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace coppice::detail {

// Unlike __builtin_frame_address, this does not tie up a register as the frame pointer.
[[gnu::always_inline]] inline std::uintptr_t stack_position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa());
}

class Fiber {
public:
    // Only the pages that are reached take memory.
    static constexpr std::size_t usual_stack_bytes = std::size_t{256} << 20;

    // The body must not throw. Under a limit on address space the stack is smaller than asked, so
    // that so many `threads` can each have one. Throws std::bad_alloc if there is no room.
    Fiber(std::function<void()> body, int threads, std::size_t stack_bytes = usual_stack_bytes);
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

    std::size_t stack_bytes() const;
    std::size_t stack_in_use() const;  // where the body is, or where it last yielded

private:
    struct State;
    const std::unique_ptr<State> state_;
};

}  // namespace coppice::detail
