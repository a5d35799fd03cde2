// A walk that is over still has loops of `expand` on its stack. They should run to their ends, but
// in a tree that is millions wide that takes seconds.
#pragma once

#include <chrono>
#include <optional>

namespace coppice::detail {

// Thrown through `expand`, and caught by the walker.
struct Abandoned {};

class Patience {
public:
    // Throws Abandoned once it has been called for 10 ms.
    void spend() {
        const auto now = std::chrono::steady_clock::now();
        if (!ends_at_) ends_at_ = now + std::chrono::milliseconds(10);
        if (now > *ends_at_) throw Abandoned();
    }

private:
    std::optional<std::chrono::steady_clock::time_point> ends_at_;
};

}  // namespace coppice::detail
