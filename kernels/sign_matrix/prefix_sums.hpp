// What the sign matrix strategies share. They search over the prefix sums P_0 = 0 and
// P_j = a_1 + ... + a_j, since each sign then compares two of them, and try small magnitudes first.
#pragma once

#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/sign_matrix/instance.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace coppice::sign_matrix {

static_assert(max_n * max_range <= std::numeric_limits<std::int16_t>::max());
using Sums = std::array<std::int16_t, max_n + 1>;

inline Solution values_of(const Sums& sums, int n) {
    Solution values(n);
    for (int j = 0; j < n; ++j) values[j] = sums[j + 1] - sums[j];
    return values;
}

struct Interval {
    int low;
    int high;

    int size() const { return std::max(high - low + 1, 0); }
};

// Bounds on the difference of any two prefix sums.
class Differences {
public:
    // What each sign and the range say directly.
    explicit Differences(const Instance& matrix);

    // Adds all that follows from those. If they contradict each other, P_1 is left no room.
    void close();

    int n() const { return n_; }

    // The values that P_i leaves for P_j.
    Interval allowed(int i, int sum, int j) const { return {sum - most_[j][i], sum + most_[i][j]}; }

    // The values that P_0..P_last leave for P_j.
    Interval allowed(const Sums& sums, int last, int j) const {
        Interval all = allowed(0, 0, j);
        for (int i = 1; i <= last; ++i) all = within(all, allowed(i, sums[i], j));
        return all;
    }

    // Visits the values of P_j in the order of a_j's magnitude.
    void for_each(Interval values, int j, auto&& visit) const {
        const int step = most_[j - 1][j] < 0 ? -1 : 1;
        int sum = step < 0 ? values.high : values.low;
        for (int left = values.size(); left > 0; --left, sum += step) visit(sum);
    }

    static Interval within(Interval a, Interval b) {
        return {std::max(a.low, b.low), std::min(a.high, b.high)};
    }

private:
    int n_;
    std::array<std::array<int, max_n + 1>, max_n + 1> most_;  // P_j - P_i <= most_[i][j]
};

// Gives each prefix sum in turn every value that the earlier ones allow.
SearchTree intervals_tree(const Differences& bounds, const SearchRequest& request);

}  // namespace coppice::sign_matrix
