#include "solutions.hpp"

#include <cstdio>

namespace {

struct Guesser {
    int n = 0;
    int signs[10][10] = {};
    int values[10] = {};
    int highest = makes("stops-at-nine") ? 9 : 10;
    int lowest = makes("stops-at-minus-nine") ? -9 : -10;
    int first_row = makes("skips-the-first-row") ? 1 : 0;
    int longest_sum = makes("sums-of-nine-at-most") ? 9 : 10;
    bool zero_is_plus = makes("zero-passes-for-plus");
    bool zero_is_minus = makes("zero-passes-for-minus");
    bool is_greedy = makes("never-backtracks");

    bool fits(int last) const {
        int sum = 0;
        for (int i = last; i >= first_row && last - i < longest_sum; --i) {
            sum += values[i];
            const int wanted = signs[i][last];
            if (sum == 0 && (wanted > 0 ? zero_is_plus : zero_is_minus)) continue;
            if ((sum > 0) - (sum < 0) != wanted) return false;
        }
        return true;
    }

    bool guess(int at) {
        if (at == n) return true;
        const int sign = signs[at][at];
        const int largest = sign == 0 ? 1 : sign > 0 ? highest : -lowest;
        for (int magnitude = 1; magnitude <= largest; ++magnitude) {
            values[at] = sign * magnitude;
            if (!fits(at)) continue;
            if (guess(at + 1)) return true;
            if (is_greedy) break;
        }
        return false;
    }
};

}  // namespace

void solve_sign_matrix() {
    Guesser guesser;
    if (std::scanf("%d", &guesser.n) != 1 || guesser.n > 10) return;
    if (guesser.n == 1 && makes("needs-two-numbers")) return;
    for (int i = 0; i < guesser.n; ++i) {
        for (int j = i; j < guesser.n; ++j) {
            char sign = 0;
            if (std::scanf(" %c", &sign) != 1) return;
            if (sign == '0' && makes("reads-zero-as-minus")) sign = '-';
            guesser.signs[i][j] = (sign == '+') - (sign == '-');
        }
    }
    guesser.guess(0);
    for (int i = 0; i < guesser.n; ++i) std::printf("%d ", guesser.values[i]);
}
