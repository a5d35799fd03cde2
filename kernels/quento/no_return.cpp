// As `walk-sums`, over walks that also keep off the digit they have just left. Two diagonal digits
// share two operators, and a walk that circles them promises totals that no path has. A path never
// returns to a digit, so it is still one of the walks.
#include <coppice/kernels/quento/sum_table.hpp>

namespace coppice::quento {
namespace {

template <Mode M>
using NoReturn = Paths<Sums<Memory::last_operator_and_digit>, M>;

}  // namespace

void add_no_return(Puzzle<Instance>& puzzle) {
    puzzle.strategy("no-return", "Exact sums of walks that also keep off the previous digit",
                    detail::every_goal(), choose_tree<NoReturn>);
}

}  // namespace coppice::quento
