// The best score so far. Only one thread at a time may change it; any may read it.
#pragma once

#include <coppice/parallel/core/objective.hpp>

#include <atomic>

namespace coppice::detail {

inline constexpr Score lowest_score = INT64_MIN;
inline constexpr Score highest_score = INT64_MAX;

class Incumbent {
public:
    [[gnu::always_inline]] bool is_beaten_by(Score score) const {
        const Score best = score_.load(std::memory_order_relaxed);
        return score > best || (best == lowest_score && !exists_.load());
    }
    std::optional<Score> score() const {
        if (!exists_.load()) return std::nullopt;
        return score_.load(std::memory_order_relaxed);
    }
    void set(std::optional<Score> score) {
        score_.store(score.value_or(lowest_score), std::memory_order_relaxed);
        exists_.store(score.has_value(), std::memory_order_release);
    }

private:
    std::atomic<Score> score_ = lowest_score;
    std::atomic<bool> exists_ = false;
};

}  // namespace coppice::detail
