// What the baseline shares with its form in place and with `rules`: a search problem that lacks
// only `expand`.
#pragma once

#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {

class ByMagnitude {
public:
    struct Node {
        Sums sums;
        std::int16_t known;
    };
    static constexpr bool node_is_bytes = true;

    explicit ByMagnitude(const Instance& matrix)
        : n_(std::ssize(matrix.signs)), range_(matrix.range) {
        for (int j = 0; j < n_; ++j) {
            for (int i = 0; i <= j; ++i) column_[j][i] = matrix.signs[i][j];
        }
    }

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.known == n_; }
    Solution solution(const Node& node) const { return values_of(node.sums, n_); }

protected:
    // Visits each value of P_(j + 1) that gives every sum that ends there its sign.
    void try_magnitudes(const Sums& sums, int j, auto&& visit) const {
        const int most = most_magnitude(j);
        for (int magnitude = 1; magnitude <= most; ++magnitude) {
            const int sum = sum_with(sums, j, magnitude);
            if (fits(sums, j, sum)) visit(sum);
        }
    }

    int most_magnitude(int j) const { return column_[j][j] == 0 ? 1 : range_; }
    int sum_with(const Sums& sums, int j, int magnitude) const {
        return sums[j] + column_[j][j] * magnitude;
    }

    bool fits(const Sums& sums, int j, int sum) const {
        for (int i = j - 1; i >= 0; --i) {
            const int suffix = sum - sums[i];
            if ((suffix > 0) - (suffix < 0) != column_[j][i]) return false;
        }
        return true;
    }

private:
    int n_;
    int range_;
    std::array<std::array<std::int16_t, max_n>, max_n> column_{};
};

}  // namespace coppice::sign_matrix
