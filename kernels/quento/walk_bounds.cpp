// Precompute the least and the most that k more steps from each digit can add, over all walks. A
// walk may use a cell again, so every path is one, and lies between the two.
#include <coppice/kernels/quento/paths.hpp>

#include <algorithm>

namespace coppice::quento {
namespace {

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

template <Mode M>
using WalkBounds = Paths<Extremes, M>;

}  // namespace

void add_walk_bounds(Puzzle<Instance>& puzzle) {
    puzzle.strategy("walk-bounds", "Precompute the least and most that k more steps can add",
                    detail::every_goal(), choose_tree<WalkBounds>);
}

}  // namespace coppice::quento
