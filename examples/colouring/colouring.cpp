// Counts the ways to colour a grid with three colours: by an ordinary recursion, and by the same
// recursion on every core.
#include <coppice/parallel/search.hpp>

#include <iostream>
#include <vector>

constexpr int side = 6;
constexpr int colours = 3;

struct Grid {
    std::vector<int> cells;  // the colours so far, row by row

    bool is_full() const { return cells.size() == std::size_t{side} * side; }
    bool allows(int colour) const {
        const std::size_t next = cells.size();
        return (next % side == 0 || cells[next - 1] != colour) &&
               (next < side || cells[next - side] != colour);
    }
};

long count(Grid& grid) {
    if (grid.is_full()) return 1;
    long total = 0;
    for (int colour = 0; colour < colours; ++colour) {
        if (!grid.allows(colour)) continue;
        grid.cells.push_back(colour);
        total += count(grid);
        grid.cells.pop_back();
    }
    return total;
}

struct Colouring {
    static constexpr bool in_place = true;
    using Node = Grid;

    Grid root() const { return {}; }
    bool is_solution(const Grid& grid) const { return grid.is_full(); }
    void expand(Grid& grid, auto&& child) const {
        for (int colour = 0; colour < colours; ++colour) {
            if (!grid.allows(colour)) continue;
            grid.cells.push_back(colour);
            child(grid);
            grid.cells.pop_back();
        }
    }
};

int main() {
    Grid grid;
    std::cout << count(grid) << " by recursion, ";
    std::cout << coppice::count_solutions(Colouring{}).solutions << " by Coppice\n";
}
