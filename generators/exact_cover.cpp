#include <coppice/base/error.hpp>
#include <coppice/generators/built_in.hpp>
#include <coppice/generators/common.hpp>
#include <coppice/generators/latin_square.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace coppice::exact_cover {
namespace {

using detail::shuffled;
using Shape = std::vector<std::pair<int, int>>;  // rows and columns

constexpr int pentomino_cells = 60;

// A name, and then each square's row and column.
constexpr std::array<std::string_view, 12> pentomino_squares = {
    "F 01 02 10 11 21", "I 00 01 02 03 04", "L 00 10 20 30 31", "N 00 01 11 12 13",
    "P 00 01 10 11 20", "T 00 01 02 11 21", "U 00 02 10 11 12", "V 00 10 20 21 22",
    "W 00 10 11 21 22", "X 01 10 11 12 21", "Y 00 01 02 03 11", "Z 00 01 11 21 22"};

// Turned and flipped, each pushed into the top left corner.
std::set<Shape> orientations(std::string_view squares) {
    Shape shape;
    for (std::size_t i = 2; i < squares.size(); i += 3) {
        shape.emplace_back(squares[i] - '0', squares[i + 1] - '0');
    }
    std::set<Shape> shapes;
    for (int step = 0; step < 8; ++step) {
        const int last_row = std::ranges::max(shape).first;
        for (auto& square : shape) {
            square = step % 2 == 0 ? std::pair(square.second, square.first)
                                   : std::pair(last_row - square.first, square.second);
        }
        std::ranges::sort(shape);
        shapes.insert(shape);
    }
    return shapes;
}

// The cells come first and run along the short side, the order in which one fills a box by hand.
Instance pentominoes(const Parameters& parameters, Random& /*random*/) {
    const int rows = parameters.integer("rows");
    const int columns = parameters.integer("columns");
    const auto cell_at = [&](int row, int column) {
        return rows < columns ? column * rows + row : row * columns + column;
    };
    Instance box{.items = std::vector<std::string>(pentomino_cells)};
    for (int cell = 0; cell < pentomino_cells; ++cell) {
        const int row = cell / columns;
        const int column = cell % columns;
        box.items[cell_at(row, column)] = fmt::format("r{}c{}", row, column);
    }
    for (const std::string_view squares : pentomino_squares) {
        const int piece = std::ssize(box.items);
        box.items.emplace_back(squares.substr(0, 1));
        for (const Shape& shape : orientations(squares)) {
            for (int corner = 0; corner < pentomino_cells; ++corner) {
                std::vector<int> option{piece};
                for (const auto& [down, across] : shape) {
                    const int row = corner / columns + down;
                    const int column = corner % columns + across;
                    if (row < rows && column < columns) option.push_back(cell_at(row, column));
                }
                if (option.size() > shape.size()) box.options.push_back(option);
            }
        }
    }
    box.primary = std::ssize(box.items);
    return box;
}

// The cells run along the short side, as for pentominoes.
Instance dominoes(const Parameters& parameters, Random& /*random*/) {
    const int rows = parameters.integer("rows");
    const int columns = parameters.integer("columns");
    const int across = std::min(rows, columns);
    Instance board{.primary = rows * columns};
    for (int cell = 0; cell < board.primary; ++cell) {
        const auto [line, place] = std::div(cell, across);
        board.items.push_back(rows < columns ? fmt::format("r{}c{}", place, line)
                                             : fmt::format("r{}c{}", line, place));
        if (place + 1 < across) board.options.push_back({cell, cell + 1});
        if (cell + across < board.primary) board.options.push_back({cell, cell + across});
    }
    return board;
}

// An order of the rows, or of the columns, that keeps each band of boxes together.
std::vector<int> shuffled_lines(int box, Random& random) {
    std::vector<int> lines;
    for (const int band : shuffled(0, box, random)) {
        for (const int line : shuffled(0, box, random)) lines.push_back(band * box + line);
    }
    return lines;
}

// The clues come from one full grid, with its rows, columns and digits shuffled.
Instance sudoku(const Parameters& parameters, Random& random) {
    const int box = parameters.integer("box");
    const int side = box * box;
    const int cells = side * side;
    const std::vector<int> rows = shuffled_lines(box, random);
    const std::vector<int> columns = shuffled_lines(box, random);
    const std::vector<int> digits = shuffled(0, side, random);
    const std::vector<int> turn_to_be_a_clue = shuffled(0, cells, random);

    Instance grid{.primary = 4 * cells};
    for (const char kind : std::string_view("prcb")) {
        for (int i = 0; i < cells; ++i) {
            grid.items.push_back(fmt::format("{}{}.{}", kind, i / side + 1, i % side + 1));
        }
    }
    for (int cell = 0; cell < cells; ++cell) {
        const int row = cell / side;
        const int column = cell % side;
        const int planted =
            digits[(rows[row] % box * box + rows[row] / box + columns[column]) % side];
        const bool is_clue = turn_to_be_a_clue[cell] < parameters.integer("clues");
        for (int digit = 0; digit < side; ++digit) {
            if (is_clue && digit != planted) continue;
            grid.options.push_back({cell, cells + row * side + digit,
                                    2 * cells + column * side + digit,
                                    3 * cells + (row / box * box + column / box) * side + digit});
        }
    }
    return grid;
}

// Only the holes need items: each cell, and each digit that its row or its column lacks.
Instance latin(const Parameters& parameters, Random& random) {
    const int order = parameters.integer("order");
    const int holes = parameters.integer("holes");
    const std::vector<int> digits = detail::random_latin_square(order, random);
    std::vector<int> cells = shuffled(0, order * order, random);
    cells.resize(holes);
    std::ranges::sort(cells);

    // By kind, line and digit. In that order, the items give nothing of the full square away.
    std::map<std::array<int, 3>, int> items;
    for (const int cell : cells) {
        const auto [row, column] = std::div(cell, order);
        items[{0, row, column}] = items[{1, row, digits[cell]}] = items[{2, column, digits[cell]}] =
            0;
    }
    Instance square{.primary = 3 * holes};
    for (auto& [item, position] : items) {
        position = static_cast<int>(square.items.size());
        square.items.push_back(fmt::format("{}{}.{}", "prc"[item[0]], item[1] + 1, item[2] + 1));
    }
    for (int hole = 0; hole < holes; ++hole) {
        const auto [row, column] = std::div(cells[hole], order);
        for (int digit = 0; digit < order; ++digit) {
            const auto in_row = items.find({1, row, digit});
            const auto in_column = items.find({2, column, digit});
            if (in_row == items.end() || in_column == items.end()) continue;
            square.options.push_back({hole, in_row->second, in_column->second});
        }
    }
    return square;
}

Instance random_options(const Parameters& parameters, Random& random) {
    Instance cover{.primary = parameters.integer("items")};
    const int items = cover.primary + parameters.integer("secondary");
    for (int item = 0; item < items; ++item) cover.items.push_back(fmt::format("i{}", item));
    for (int left = parameters.integer("options"); left > 0; --left) {
        std::set<int> option{random.between(0, cover.primary - 1)};
        const int size = random.between(1, std::min(parameters.integer("size"), items));
        while (std::ssize(option) < size) option.insert(random.between(0, items - 1));
        cover.options.emplace_back(option.begin(), option.end());
    }
    return cover;
}

// The items are the numbers, and then the places in the row.
Instance langford(const Parameters& parameters, Random& /*random*/) {
    const int pairs = parameters.integer("pairs");
    Instance row{.primary = 3 * pairs};
    for (int item = 0; item < row.primary; ++item) {
        row.items.push_back(item < pairs ? std::to_string(item + 1)
                                         : fmt::format("s{}", item - pairs + 1));
    }
    for (int number = 1; number <= pairs; ++number) {
        for (int first = pairs; first + number + 1 < row.primary; ++first) {
            row.options.push_back({number - 1, first, first + number + 1});
        }
    }
    return row;
}

Instance coloured_options(const Parameters& parameters, Random& random) {
    Instance cover = random_options(parameters, random);
    const int colours = parameters.integer("colours");
    for (int colour = 1; colour <= colours; ++colour)
        cover.colour_names.push_back(std::to_string(colour));
    for (const std::vector<int>& option : cover.options) {
        std::vector<int>& own = cover.colours.emplace_back();
        for (const int item : option)
            own.push_back(item < cover.primary ? 0 : random.between(0, colours));
    }
    return cover;
}

// Removes one option, or an eighth of them if there are many.
std::vector<Instance> simpler(const Instance& cover) {
    std::vector<Instance> covers;
    const int options = std::ssize(cover.options);
    const int run = options <= 64 ? 1 : (options + 7) / 8;
    for (int first = 0; options > 1 && first < options; first += run) {
        Instance& rest = covers.emplace_back(cover);
        for (auto* lists : {&rest.options, &rest.colours}) {
            if (lists->empty()) continue;
            lists->erase(lists->begin() + first, lists->begin() + std::min(first + run, options));
        }
    }
    return covers;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.shrinker(simpler);
    puzzle.family({
        .name = "pentominoes",
        .summary = "Tile a box with the twelve pentominoes; the same for every seed",
        .parameters = {IntegerParameter{"rows", 3, 1, pentomino_cells, "rows of the box"},
                       IntegerParameter{"columns", 20, 1, pentomino_cells, "columns of the box"}},
        .generate = pentominoes,
        .validate =
            [](const Parameters& parameters) {
                const int cells = parameters.integer("rows") * parameters.integer("columns");
                if (cells == pentomino_cells) return;
                throw UserError("rows times columns is {}, and must be {}, as in 6 by 10", cells,
                                pentomino_cells);
            },
        .small_sizes = std::vector<Settings>{{{"rows", "2"}, {"columns", "30"}}},
    });
    puzzle.family({
        .name = "sudoku",
        .summary = "Clues from a full grid; it may have many solutions",
        .parameters = {IntegerParameter{"box", 3, 1, 5, "the side of a box"},
                       IntegerParameter{"clues", 30, 0, 625, "cells that are given"}},
        .generate = sudoku,
        .validate =
            [](const Parameters& parameters) {
                const int side = parameters.integer("box") * parameters.integer("box");
                detail::require_at_most(parameters, "clues", side * side, "the number of cells");
            },
        .solvable = true,
        .small_sizes = std::vector<Settings>{{{"box", "1"}, {"clues", "0"}},
                                             {{"box", "2"}, {"clues", "2"}},
                                             {{"box", "3"}, {"clues", "50"}}},
    });
    puzzle.family({
        .name = "random",
        .summary = "Options of random items; may have no solution",
        .parameters = {IntegerParameter{"items", 20, 1, 1000, "the number of primary items"},
                       IntegerParameter{"secondary", 0, 0, 1000, "the number of secondary items"},
                       IntegerParameter{"options", 60, 1, 10000, "the number of options"},
                       IntegerParameter{"size", 5, 1, 100, "the most items in an option"}},
        .generate = random_options,
        .small_sizes =
            std::vector<Settings>{{{"items", "1"}, {"options", "1"}},
                                  {{"items", "4"}, {"options", "8"}, {"secondary", "2"}},
                                  {{"items", "10"}, {"options", "30"}},
                                  {{"items", "12"}, {"options", "36"}, {"secondary", "4"}}},
    });
    puzzle.family({
        .name = "dominoes",
        .summary = "Tile a board with dominoes; the same for every seed",
        .parameters = {IntegerParameter{"rows", 6, 1, 256, "rows of the board"},
                       IntegerParameter{"columns", 6, 2, 256, "columns of the board"}},
        .generate = dominoes,
        .small_sizes = std::vector<Settings>{{{"rows", "1"}, {"columns", "2"}},
                                             {{"rows", "3"}, {"columns", "3"}},
                                             {{"rows", "4"}, {"columns", "5"}}},
    });
    puzzle.family({
        .name = "latin",
        .summary = "Fill the holes of a random Latin square; it may have many solutions",
        .parameters =
            {IntegerParameter{"order", 10, 1, 100, "cells in a row"},
             IntegerParameter{
                 "holes", 0, 1, 10'000, "empty cells; by default about the hardest number",
                 [](const Parameters& p) {  // as Achlioptas, Gomes, Kautz and Selman found
                     return static_cast<int>(1.6 * std::pow(p.integer("order"), 1.55));
                 }}},
        .generate = latin,
        .validate =
            [](const Parameters& parameters) {
                const int order = parameters.integer("order");
                detail::require_at_most(parameters, "holes", order * order, "the number of cells");
            },
        .solvable = true,
        .small_sizes =
            std::vector<Settings>{
                {{"order", "1"}}, {{"order", "3"}, {"holes", "9"}}, {{"order", "7"}}},
    });
    puzzle.family({
        .name = "langford",
        .summary = "A row of pairs, with k numbers between the two k's; the same for every seed",
        .parameters = {IntegerParameter{"pairs", 8, 1, 1000, "the largest number"}},
        .generate = langford,
    });
    puzzle.family({
        .name = "coloured",
        .summary = "As random, with a random colour or none for each secondary item of an option",
        .parameters = {IntegerParameter{"items", 16, 1, 1000, "the number of primary items"},
                       IntegerParameter{"secondary", 12, 0, 1000, "the number of secondary items"},
                       IntegerParameter{"options", 80, 1, 10000, "the number of options"},
                       IntegerParameter{"size", 5, 1, 100, "the most items in an option"},
                       IntegerParameter{"colours", 2, 1, 100, "the number of colours"}},
        .generate = coloured_options,
        .small_sizes =
            std::vector<Settings>{{{"items", "2"}, {"secondary", "1"}, {"options", "4"}},
                                  {{"items", "8"}, {"secondary", "5"}, {"options", "30"}}},
    });
}

}  // namespace coppice::exact_cover
