// The baseline's tree on one list of prefix sums. Those past the known ones are never read, so only
// their number has to be restored.
#include <coppice/kernels/sign_matrix/suffix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

struct InPlace : ByMagnitude {
    static constexpr bool in_place = true;
    using ByMagnitude::ByMagnitude;

    void expand(Node& state, auto&& child) const {
        const int j = state.known++;
        try_magnitudes(state.sums, j, [&](int sum) {
            state.sums[j + 1] = sum;
            child(state);
        });
        --state.known;
    }
};

}  // namespace

void add_in_place(Puzzle<Instance>& puzzle) {
    puzzle.strategy<InPlace>("in-place", "The baseline, on one state that is changed and restored");
}

}  // namespace coppice::sign_matrix
