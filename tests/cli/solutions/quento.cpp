#include "solutions.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

struct Walker {
    int target = 0;
    int numbers = 0;
    char board[9] = {};
    int path[9] = {};

    bool is_hopeless(int total, int numbers_left) const {
        return (makes("no-negative-totals") && total < 0) ||
               (makes("zero-means-dead") && total == 0) ||
               (makes("never-overshoots") && total > target) ||
               (makes("bound-off-by-one") && target - total >= 9 * numbers_left);
    }

    bool walk(int cell, int length, int total) {
        for (int i = makes("start-not-marked") ? 1 : 0; i < length; ++i) {
            if (path[i] == cell) return false;
        }
        path[length++] = cell;
        if (cell % 2 == 0) {
            const bool subtracts = length > 1 && board[path[length - 2]] == '-';
            total += (subtracts ? -1 : 1) * (board[cell] - '0');
            const int numbers_left = numbers - (length + 1) / 2;
            if (numbers_left == 0)
                return (makes("absolute-total") ? std::abs(total) : total) == target;
            if (is_hopeless(total, numbers_left)) return false;
        }
        if (length == 8 && makes("path-of-eight-cells")) return false;
        for (int next = 0; next < 9; ++next) {
            const int distance = std::abs(next / 3 - cell / 3) + std::abs(next % 3 - cell % 3);
            if (distance == 1 && walk(next, length, total)) return true;
        }
        return false;
    }
};

}  // namespace

void solve_quento() {
    Walker walker;
    if (std::scanf("%d %d", &walker.target, &walker.numbers) != 2) return;
    for (char& symbol : walker.board) {
        if (std::scanf(" %c", &symbol) != 1) return;
    }
    // From the last cell, so that its path is seldom the `first`.
    for (int start = 8; start >= 0; start -= 2) {
        if ((start == 4 && makes("starts-in-corners")) || !walker.walk(start, 0, 0)) continue;
        std::puts("1");
        for (int i = 0; i < 2 * walker.numbers - 1; ++i) {
            const int cell = walker.path[i];
            const int shown = makes("column-before-row") ? cell % 3 * 3 + cell / 3 : cell;
            std::printf("%d %d\n", shown / 3, shown % 3);
        }
        return;
    }
    std::puts(makes("minus-one-for-none") ? "-1" : "0");
}
