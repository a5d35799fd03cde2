#include <coppice/parallel/core/patience.hpp>

#include <algorithm>

namespace coppice::detail {

void Patience::start(std::chrono::nanoseconds time) {
    ends_at_ = std::chrono::steady_clock::now() + time;
    children_ = 0;
    next_look_ = 1;
}

// A child may take far longer than a look at the clock, or far less, so the looks grow rarer.
void Patience::look_at_clock() {
    next_look_ = std::min(4 * children_, children_ + 256);
    if (std::chrono::steady_clock::now() > ends_at_) throw Abandoned();
}

}  // namespace coppice::detail
