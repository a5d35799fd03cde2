// A walk that is over still has loops of `expand` on its stack. They should run to their ends, but
// a long one would take far longer than the `return` of a plain recursion.
#pragma once

#include <chrono>
#include <cstdint>

namespace coppice::detail {

// Thrown through `expand`, and caught by the walker.
struct Abandoned {};

class Patience {
public:
    // About as long as the throw takes to pass through so much stack.
    static std::chrono::nanoseconds like_a_throw(std::uintptr_t stack_bytes) {
        return std::chrono::nanoseconds(5000 + 4 * stack_bytes);
    }

    void start(std::chrono::nanoseconds time);

    // Call it for each child that is passed over. Throws Abandoned once the time is spent.
    void spend() {
        if (++children_ == next_look_) look_at_clock();
    }

private:
    void look_at_clock();

    std::chrono::steady_clock::time_point ends_at_;
    std::uint64_t children_ = 0;
    std::uint64_t next_look_ = 0;
};

}  // namespace coppice::detail
