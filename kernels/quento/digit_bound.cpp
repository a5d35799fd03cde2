// Reject a step when the digits left cannot bridge the gap. A path uses no digit twice, so k more
// steps move the total by at most the sum of the board's k largest.
#include <coppice/kernels/quento/paths.hpp>

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace coppice::quento {
namespace {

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

template <Mode M>
using DigitBound = Paths<LargestDigits, M>;

}  // namespace

void add_digit_bound(Puzzle<Instance>& puzzle) {
    puzzle.strategy("digit-bound", "Reject when the digits left cannot bridge the gap",
                    detail::every_goal(), choose_tree<DigitBound>);
}

}  // namespace coppice::quento
