// How far one pass of a search may go, and what it has met beyond that. This is all that the code
// of a problem knows of passes.
#pragma once

#include <coppice/parallel/core/incumbent.hpp>

#include <mutex>

namespace coppice::detail {

enum class Schedule { deepening, discrepancy, restarts };

// The base by which the wrappers of passes.hpp are known.
template <Schedule Kind>
struct Scheduled {
    std::uint64_t nodes_per_unit = 0;  // of Luby's sequence
};

template <class P, Schedule Kind>
concept Follows = std::derived_from<P, Scheduled<Kind>>;

template <class P>
concept HasPasses = Follows<P, Schedule::deepening> || Follows<P, Schedule::discrepancy> ||
    Follows<P, Schedule::restarts>;

// The finaliser of SplitMix64. Checkpoints hold paths that were drawn with it.
constexpr std::uint64_t scrambled(std::uint64_t word) {
    word += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

// All that decides a pass's tree. A node's score is its bound when deepening, and minus its
// discrepancies when those are limited. Passes are numbered from 1.
struct Stage {
    std::uint64_t pass = 0;
    Score least = lowest_score;  // for a node to be within the pass
    Score most = highest_score;  // earlier passes have shown that no solution is better
    std::uint64_t salt = 0;      // of its random draws

    bool operator==(const Stage&) const = default;
};

class Horizon {
public:
    Stage stage;  // changes only while no task is running

    [[gnu::always_inline]] bool admits(Score score) {
        if (score >= stage.least) return true;
        note_beyond(score);
        return false;
    }
    [[gnu::always_inline]] void note_beyond(Score score) {
        if (beyond_.is_beaten_by(score)) [[unlikely]] {
            raise_beyond(score);
        }
    }

    // The best score that was turned away.
    std::optional<Score> beyond() const { return beyond_.score(); }
    void forget_beyond() { beyond_.set({}); }

private:
    [[gnu::cold, gnu::noinline]] void raise_beyond(Score score) noexcept {
        const std::scoped_lock lock(mutex_);
        if (beyond_.is_beaten_by(score)) beyond_.set(score);
    }

    Incumbent beyond_;
    std::mutex mutex_;
};

}  // namespace coppice::detail
