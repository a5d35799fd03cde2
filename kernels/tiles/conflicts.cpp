// Linear conflicts, of Hansson, Mayer and Yung. Tiles in their home row cannot pass each other
// there. All but a longest rising sequence of them must leave the row and come back, which is two
// moves each that no distance counts. The same holds for columns.
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/tiles/sliding.hpp>
#include <coppice/parallel/passes.hpp>

namespace coppice::tiles {
namespace {

// A line's code has a digit for each cell: 0, or the place from 1 of a tile whose home is there.
constexpr int base = max_side + 1;

constexpr auto extra_moves = [] {
    std::array<std::int8_t, base * base * base * base> table{};
    for (int code = 0; code < std::ssize(table); ++code) {
        std::array<int, base> longest_up_to{};
        int tiles = 0;
        for (int rest = code; rest > 0; rest /= base) {
            const int digit = rest % base;
            if (digit == 0) continue;
            ++tiles;
            const int length = longest_up_to[digit - 1] + 1;
            for (int d = digit; d < base; ++d)
                longest_up_to[d] = std::max(longest_up_to[d], length);
        }
        table[code] = static_cast<std::int8_t>(2 * (tiles - longest_up_to.back()));
    }
    return table;
}();

class Conflicts {
public:
    explicit Conflicts(int side) : manhattan_(side), side_(side) {
        for (int cell = 0; cell < side * side; ++cell) {
            row_[cell] = cell / side;
            column_[cell] = max_side + cell % side;
            add(lines_[row_[cell]], cell, cell % side);
            add(lines_[column_[cell]], cell, cell / side);
        }
    }

    int of(const Cells& tiles) const {
        int sum = manhattan_.of(tiles);
        for (const Line& line : lines_) sum += extra_moves[code_of(line, tiles, -1)];
        return sum;
    }

    // Only the tile's home line matters, and only if it leaves or enters that.
    int change(const Cells& tiles, int from, int to) const {
        const int tile = tiles[from];
        const int steps = manhattan_.change(tiles, from, to);
        const auto& across = row_[from] != row_[to] ? row_ : column_;
        const bool enters = across[tile] == across[to];
        if (!enters && across[tile] != across[from]) return steps;
        const Line& line = lines_[across[tile]];
        const int cell = enters ? to : from;
        const int without = code_of(line, tiles, cell);
        const int with = without + line.digit[tile] * line.weight[cell];
        const int extra = extra_moves[with] - extra_moves[without];
        return steps + (enters ? extra : -extra);
    }

private:
    struct Line {
        std::array<int, max_side> cells{};
        std::array<int, max_cells> digit{};   // of each tile
        std::array<int, max_cells> weight{};  // of each cell's digit
    };

    static void add(Line& line, int cell, int place) {
        line.cells[place] = cell;
        line.digit[cell] = cell == 0 ? 0 : place + 1;
        line.weight[cell] = std::array{1, base, base * base, base * base * base}[place];
    }

    int code_of(const Line& line, const Cells& tiles, int but_cell) const {
        int code = 0;
        for (int place = 0; place < side_; ++place) {
            const int cell = line.cells[place];
            code += cell == but_cell ? 0 : line.digit[tiles[cell]] * line.weight[cell];
        }
        return code;
    }

    Manhattan manhattan_;
    int side_;
    std::array<Line, 2 * max_side> lines_{};  // the rows, and then the columns
    std::array<int, max_cells> row_{};
    std::array<int, max_cells> column_{};
};

}  // namespace

void add_conflicts(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Deepening<Sliding<Conflicts>>>(
        "conflicts", "Add two moves for each tile that must leave its line to let another pass");
}

}  // namespace coppice::tiles
