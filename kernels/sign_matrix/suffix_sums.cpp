// The baseline: the diagonal gives a_j's sign, so try each magnitude and check every sum that ends
// at j, also when a_j is 0. Each sign is checked once, as soon as all of its terms are known.
#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

class SuffixSums {
public:
    struct Node {
        Sums sums;
        std::int16_t known;
    };
    static constexpr bool node_is_bytes = true;

    explicit SuffixSums(const Instance& matrix)
        : n_(std::ssize(matrix.signs)), range_(matrix.range) {
        for (int j = 0; j < n_; ++j) {
            for (int i = 0; i <= j; ++i) column_[j][i] = matrix.signs[i][j];
        }
    }

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.known == n_; }
    void expand(const Node& node, auto&& child) const {
        const int j = node.known;
        const int sign = column_[j][j];
        const int most = sign == 0 ? 1 : range_;
        Node next = node;
        ++next.known;
        for (int magnitude = 1; magnitude <= most; ++magnitude) {
            const int sum = node.sums[j] + sign * magnitude;
            if (!fits(node, sum)) continue;
            next.sums[j + 1] = sum;
            child(next);
        }
    }
    Solution solution(const Node& node) const { return values_of(node.sums, n_); }

private:
    bool fits(const Node& node, int sum) const {
        for (int i = node.known - 1; i >= 0; --i) {
            const int suffix = sum - node.sums[i];
            if ((suffix > 0) - (suffix < 0) != column_[node.known][i]) return false;
        }
        return true;
    }

    int n_;
    int range_;
    std::array<std::array<std::int16_t, max_n>, max_n> column_{};
};

}  // namespace

void add_suffix_sums(Puzzle<Instance>& puzzle) {
    puzzle.strategy<SuffixSums>("suffix-sums",
                                "Try each magnitude, and check every sum that ends there");
}

}  // namespace coppice::sign_matrix
