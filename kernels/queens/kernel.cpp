// The queens kernel: its text format, its verifier and its strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/answer.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::queens {
namespace {

std::vector<Instance> read(std::string_view text, const std::string& source) {
    detail::Reader reader(text, source);
    reader.read_settings({"n"});
    reader.require("n", "8");
    Instance board{.n = reader.setting("n", 1, max_n, 0)};
    while (!reader.at_end()) {
        const auto place = reader.place();
        const int row = reader.integer("a queen's row", 0, board.n - 1);
        const int column = reader.integer("a queen's column", 0, board.n - 1);
        if (std::ranges::count(board.placed, Square{row, column}) > 0) {
            reader.fail(place,
                        fmt::format("expected each queen once, found '{} {}' again", row, column));
        }
        board.placed.push_back({row, column});
        reader.end_line("a queen's row and column");
    }
    return {board};
}

std::string write(const Instance& board) {
    std::string text = fmt::format("n = {}\n", board.n);
    for (const Square& queen : board.placed)
        text += fmt::format("{} {}\n", queen.row, queen.column);
    return text;
}

std::string write_solution(const Instance& /*board*/, const Solution& columns) {
    return detail::write_integers(columns);
}

std::optional<Solution> read_solution(const Instance& board, std::string_view answer) {
    return detail::read_integers(answer, board.n);
}

detail::Fault verify(const Instance& board, Goal /*goal*/, const Solution& columns) {
    if (std::ssize(columns) != board.n) {
        return fmt::format("there are {} queens, not {}", columns.size(), board.n);
    }
    for (int row = 0; row < board.n; ++row) {
        if (columns[row] < 0 || columns[row] >= board.n) {
            return fmt::format("the queen of row {} is off the board", row);
        }
        for (int above = 0; above < row; ++above) {
            const int apart = std::abs(columns[row] - columns[above]);
            if (apart == 0 || apart == row - above) {
                return fmt::format("the queens of rows {} and {} attack each other", above, row);
            }
        }
    }
    for (const Square& queen : board.placed) {
        if (columns[queen.row] != queen.column) {
            return fmt::format("the queen placed at {} {} is missing", queen.row, queen.column);
        }
    }
    return std::nullopt;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>("queens", "Place n queens so that none attacks another",
                                         Goal::count);
    COPPICE_ADD_STRATEGY(puzzle, add_scan);
    COPPICE_ADD_STRATEGY(puzzle, add_bitboard);
    COPPICE_ADD_STRATEGY(puzzle, add_mirror);
    COPPICE_ADD_STRATEGY(puzzle, add_symmetry);
    puzzle.default_strategy("bitboard").default_strategy("symmetry").same_first();
    return puzzle.format(read, write).answer_format(read_solution, write_solution).verifier(verify);
}

}  // namespace coppice::queens
