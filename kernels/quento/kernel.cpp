// The Quento kernel: its text format, its verifier and its strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/grid.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace coppice::quento {
namespace {

using detail::Reader;

constexpr detail::GridSize judge_size = {3, 3};

std::vector<Instance> read(std::string_view text, const std::string& source) {
    using Limits = std::numeric_limits<std::int64_t>;
    Reader reader(text, source);
    reader.read_settings({"rows", "columns"});
    const detail::GridSize size = detail::grid_size(reader, judge_size, max_cells);
    Instance board{size.rows, size.columns};
    board.target = reader.integer("the target", Limits::min(), Limits::max());
    board.numbers = reader.integer("the count of numbers", 1, max_numbers);
    reader.end_line("the target and the count of numbers");
    board.cells = detail::read_grid(reader, size, [&](int row, int column) {
        return (row + column) % 2 == 0 ? reader.symbol("a digit", "0123456789")
                                       : reader.symbol("+ or -", "+-");
    });
    return {board};
}

std::string write(const Instance& board) {
    return fmt::format("{}{} {}\n{}\n", detail::write_size({board.rows, board.columns}, judge_size),
                       board.target, board.numbers, detail::write_grid(board.cells, board.columns));
}

std::string write_solution(const Instance& board, const Solution& path) {
    std::string text = "1";
    for (const int cell : path) {
        text += fmt::format("\n{} {}", cell / board.columns, cell % board.columns);
    }
    return text;
}

std::optional<Solution> read_solution(const Instance& board, std::string_view answer) {
    Reader reader(answer, "answer");
    if (reader.integer("whether there is a path", 0, 1) == 0) {
        reader.finish("0");
        return std::nullopt;
    }
    Solution path;
    while (std::ssize(path) < 2 * board.numbers - 1) {
        reader.wrap();
        const int row = reader.integer("a row", 0, board.rows - 1);
        reader.wrap();
        path.push_back(row * board.columns + reader.integer("a column", 0, board.columns - 1));
    }
    reader.finish(fmt::format("the path's {} cells", path.size()));
    return path;
}

std::int64_t total_of(const Instance& board, const Solution& path) {
    std::int64_t total = 0;
    int sign = 1;
    for (const int cell : path) {
        const char symbol = board.cells.at(cell);
        if (symbol == '+' || symbol == '-') {
            sign = symbol == '+' ? 1 : -1;
        } else {
            total += sign * (symbol - '0');
        }
    }
    return total;
}

detail::Fault verify(const Instance& board, Goal goal, const Solution& path) {
    if (std::ssize(path) != 2 * board.numbers - 1) {
        return fmt::format("the path has {} cells, not {}", path.size(), 2 * board.numbers - 1);
    }
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (path[i] < 0 || path[i] >= std::ssize(board.cells)) return "the path leaves the board";
        const int row = path[i] / board.columns;
        const int column = path[i] % board.columns;
        if (std::ranges::count(path, path[i]) > 1) {
            return fmt::format("cell {} {} is used twice", row, column);
        }
        if (i == 0) {
            if ((row + column) % 2 != 0) return "the path starts on an operator";
        } else if (std::abs(row - path[i - 1] / board.columns) +
                       std::abs(column - path[i - 1] % board.columns) !=
                   1) {
            return fmt::format("cell {} {} is not next to the one before it", row, column);
        }
    }
    if (goal != Goal::best && total_of(board, path) != board.target) {
        return fmt::format("the total is {}, not {}", total_of(board, path), board.target);
    }
    return std::nullopt;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "quento", "Find a path of digits and signs that evaluates to a target (BOJ 10429)",
        Goal::first);
    COPPICE_ADD_STRATEGY(puzzle, add_leaf_eval);
    COPPICE_ADD_STRATEGY(puzzle, add_in_place);
    COPPICE_ADD_STRATEGY(puzzle, add_running_total);
    COPPICE_ADD_STRATEGY(puzzle, add_digit_bound);
    COPPICE_ADD_STRATEGY(puzzle, add_walk_bounds);
    COPPICE_ADD_STRATEGY(puzzle, add_walk_sums);
    COPPICE_ADD_STRATEGY(puzzle, add_rules);
    COPPICE_ADD_STRATEGY(puzzle, add_no_return);
    COPPICE_ADD_STRATEGY(puzzle, add_step_masks);
    puzzle.default_strategy("no-return").default_strategy("step-masks").same_first();
    return puzzle.format(read, write)
        .answer_format(read_solution, write_solution, "0")
        .verifier(verify)
        .objective(total_of);
}

}  // namespace coppice::quento
