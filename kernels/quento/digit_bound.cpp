// Reject a step when the digits left cannot bridge the gap. A path uses no digit twice, so k more
// steps move the total by at most the sum of the board's k largest.
#include <coppice/kernels/quento/bounds.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
using DigitBound = Paths<LargestDigits, M>;

}  // namespace

void add_digit_bound(Puzzle<Instance>& puzzle) {
    puzzle.strategy("digit-bound", "Reject when the digits left cannot bridge the gap",
                    detail::every_goal(), choose_tree<DigitBound>);
}

}  // namespace coppice::quento
