#include "solutions.hpp"

#include <cstdio>
#include <set>

namespace {

unsigned around(unsigned cells) {
    static const bool wraps = makes("rows-wrap-round");
    static const bool goes_up = !makes("never-grows-up");
    constexpr unsigned left_column = 0x108421;
    const unsigned right = (cells << 1) & (wraps ? ~0U : ~left_column);
    const unsigned left = (cells & (wraps ? ~0U : ~left_column)) >> 1;
    return (left | right | cells << 5 | (goes_up ? cells >> 5 : 0)) & 0x1ffffff;
}

struct Grower {
    unsigned s_cells = 0;
    std::set<unsigned> seen;
    int count = 0;
    int most_y = makes("three-s-suffice") ? 4 : makes("needs-five-s") ? 2 : 3;
    bool walks = makes("only-paths");
    bool stops_at_third_y = makes("prunes-at-the-third-y");
    bool needs_y = makes("needs-a-y");

    void grow(unsigned set, unsigned last) {
        const int y_count = __builtin_popcount(set & ~s_cells);
        const bool full = __builtin_popcount(set) == 7;
        if (y_count > most_y || ((full || !walks) && !seen.insert(set).second)) return;
        if (full && (y_count > 0 || !needs_y)) ++count;
        if (full || (stops_at_third_y && y_count == 3)) return;
        for (unsigned next = around(walks ? last : set) & ~set; next != 0; next &= next - 1) {
            grow(set | (next & -next), next & -next);
        }
    }
};

}  // namespace

void solve_princesses() {
    Grower grower;
    for (int cell = 0; cell < (makes("skips-the-last-cell") ? 24 : 25); ++cell) {
        char letter = 0;
        if (std::scanf(" %c", &letter) == 1 && letter == 'S') grower.s_cells |= 1U << cell;
    }
    if (!makes("gives-up-on-four-s") || __builtin_popcount(grower.s_cells) > 4) {
        for (int cell = 0; cell < 25; ++cell) grower.grow(1U << cell, 1U << cell);
    }
    if (grower.count > 0 || !makes("silent-on-zero")) std::printf("%d\n", grower.count);
}
