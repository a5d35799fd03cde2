// The baseline: the diagonal gives a_j's sign, so try each magnitude and check every sum that ends
// at j, also when a_j is 0. Each sign is checked once, as soon as all of its terms are known.
#include <coppice/kernels/sign_matrix/suffix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

struct SuffixSums : ByMagnitude {
    using ByMagnitude::ByMagnitude;

    void expand(const Node& node, auto&& child) const {
        const int j = node.known;
        Node next = node;
        ++next.known;
        try_magnitudes(node.sums, j, [&](int sum) {
            next.sums[j + 1] = sum;
            child(next);
        });
    }
};

}  // namespace

void add_suffix_sums(Puzzle<Instance>& puzzle) {
    puzzle.strategy<SuffixSums>("suffix-sums",
                                "Try each magnitude, and check every sum that ends there");
}

}  // namespace coppice::sign_matrix
