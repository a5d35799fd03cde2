// The outlooks that bound a gain, which the strategies named after them explain.
#pragma once

#include <coppice/kernels/quento/paths.hpp>

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace coppice::quento {

// Of `running-total`.
struct Anything {
    explicit Anything(const Board& /*board*/) {}

    bool can_gain(int /*step*/, int /*more*/, int /*gap*/) const { return true; }
    int most_gain(int /*step*/, int /*more*/) const { return unbounded; }
};

// Of `digit-bound`.
class LargestDigits {
public:
    explicit LargestDigits(const Board& board) : steps_(board.steps.data()) {
        for (int start = 0; start < board.starts.end; ++start)
            reach_[start + 1] = steps_[start].gain;
        std::sort(reach_.begin() + 1, reach_.end(), std::greater());
        std::partial_sum(reach_.begin(), reach_.end(), reach_.begin());
    }

    bool can_gain(int step, int more, int gap) const {
        return std::abs(gap - steps_[step].gain) <= reach_[more];
    }
    int most_gain(int step, int more) const { return steps_[step].gain + reach_[more]; }

private:
    const Step* steps_;
    std::array<int, max_digits + 1> reach_{};
};

// Of `walk-bounds`.
class Extremes {
public:
    explicit Extremes(const Board& board) : steps_(board.steps.data()), after_(board.numbers) {
        for (int more = 1; more < board.numbers; ++more) {
            for (int start = 0; start < board.starts.end; ++start) {
                const Step& digit = steps_[start];
                Range all = {unbounded, -unbounded};
                for (int step = digit.onward.begin; step < digit.onward.end; ++step) {
                    const Range gain = range_of(step, more - 1);
                    all = {std::min(all.least, gain.least), std::max(all.most, gain.most)};
                }
                after_[more][digit.to / 2] = all;
            }
        }
    }

    bool can_gain(int step, int more, int gap) const {
        const Range gain = range_of(step, more);
        return gain.least <= gap && gap <= gain.most;
    }
    int most_gain(int step, int more) const { return range_of(step, more).most; }

private:
    struct Range {
        int least;
        int most;
    };

    Range range_of(int index, int more) const {
        const Step& step = steps_[index];
        const Range rest = after_[more][step.to >> 1];
        return {step.gain + rest.least, step.gain + rest.most};
    }

    const Step* steps_;
    std::vector<std::array<Range, max_digits>> after_;
};

}  // namespace coppice::quento
