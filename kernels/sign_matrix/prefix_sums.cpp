#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {

Differences::Differences(const Instance& matrix) : n_(std::ssize(matrix.signs)), most_{} {
    for (int i = 0; i < n_; ++i) {
        for (int j = i + 1; j <= n_; ++j) {
            const int sign = matrix.signs[i][j - 1];
            const int reach = (j - i) * matrix.range;
            most_[i][j] = sign > 0 ? reach : sign;
            most_[j][i] = sign < 0 ? reach : -sign;
        }
    }
}

// Floyd and Warshall's method. It stops at the first negative cycle, round which the bounds would
// fall until they overflowed.
void Differences::close() {
    for (int via = 0; via <= n_; ++via) {
        const auto onward = most_[via];
        for (int i = 0; i <= n_; ++i) {
            const int to_via = most_[i][via];
            for (int j = 0; j <= n_; ++j) most_[i][j] = std::min(most_[i][j], to_via + onward[j]);
            if (most_[i][i] < 0) {
                most_[0][1] = most_[1][0] = -1;
                return;
            }
        }
    }
}

}  // namespace coppice::sign_matrix
