// Every sign, and the range, bounds a difference of two prefix sums. Close those bounds under
// addition before the search. The new ones follow from the old, so no solution is lost; and values
// that fit closed bounds can always be extended, so there is no dead end and `first` enters n + 1
// nodes.
#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

SearchTree differences_tree(const Instance& matrix, const SearchRequest& request) {
    Differences bounds(matrix);
    bounds.close();
    return intervals_tree(bounds, request);
}

}  // namespace

void add_differences(Puzzle<Instance>& puzzle) {
    puzzle.strategy("differences", "Close all bounds between prefix sums first: no dead ends",
                    detail::all_but_best(), differences_tree);
}

}  // namespace coppice::sign_matrix
