#include "solutions.hpp"

#include <cstdio>
#include <utility>

namespace {

constexpr int lines[6][4] = {{1, 2, 3, 4},  {0, 2, 5, 7},  {0, 3, 6, 10},
                             {7, 8, 9, 10}, {1, 5, 8, 11}, {4, 6, 9, 11}};

struct Star {
    int value[12] = {};
    bool used[13] = {};
    int order[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    int line_count = makes("forgets-the-bottom-lines") ? 4 : 6;
    int open_line_most = makes("prunes-at-25") ? 24 : 25;
    bool descends = makes("largest-star");
    bool breaks_symmetry = makes("assumes-mirror-symmetry");

    bool fits() const {
        for (int line = 0; line < line_count; ++line) {
            int sum = 0;
            bool full = true;
            for (const int cell : lines[line]) {
                sum += value[cell];
                full = full && value[cell] != 0;
            }
            if (full ? sum != 26 : sum > open_line_most) return false;
        }
        return !breaks_symmetry || value[4] == 0 || value[1] < value[4];
    }

    bool fill(int step) {
        if (!fits()) return false;
        if (step == 12) return true;
        int& cell = value[order[step]];
        if (cell != 0) return fill(step + 1);
        for (int i = 1; i <= 12; ++i) {
            cell = descends ? 13 - i : i;
            if (used[cell]) continue;
            used[cell] = true;
            if (fill(step + 1)) return true;
            used[cell] = false;
        }
        cell = 0;
        return false;
    }
};

}  // namespace

void solve_magic_star() {
    char picture[46] = {};
    for (int row = 0; row < 5; ++row) {
        if (std::scanf("%9s", picture + 9 * row) != 1) return;
    }
    Star star;
    char* places[12] = {};
    int cells = 0;
    int clues = 0;
    for (char* letter = picture; *letter != 0; ++letter) {
        if (*letter == '.') continue;
        places[cells++] = letter;
        if (*letter == 'x' || (*letter == 'L' && makes("clues-end-at-k"))) continue;
        if (cells == 12 && makes("skips-the-last-row")) continue;
        star.value[cells - 1] = *letter - 'A' + 1;
        star.used[*letter - 'A' + 1] = !makes("reuses-clues");
        ++clues;
    }
    if (clues == 12 && makes("needs-a-blank")) return;
    if (makes("never-tries-l")) star.used[12] = true;
    if (makes("fills-out-of-order")) std::swap(star.order[3], star.order[5]);
    star.fill(0);
    for (int cell = 0; cell < cells; ++cell) *places[cell] = 'A' + star.value[cell] - 1;
    for (int row = 0; row < 5; ++row) std::printf("%.9s\n", picture + 9 * row);
}
