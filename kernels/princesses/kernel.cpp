// The princesses kernel: its text format, its verifier and its strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/answer.hpp>
#include <coppice/kernels/text/grid.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace coppice::princesses {
namespace {

using detail::Reader;

constexpr detail::GridSize judge_size = {5, 5};

std::vector<Instance> read(std::string_view text, const std::string& source) {
    Reader reader(text, source);
    reader.read_settings({"rows", "columns", "size", "quota"});
    const detail::GridSize size = detail::grid_size(reader, judge_size, max_cells);
    Instance grid{size.rows, size.columns};
    grid.size = reader.setting("size", 1, max_cells, grid.size);
    grid.quota = reader.setting("quota", 0, max_cells, majority_of(grid.size));

    const bool is_usaco = reader.peek() == 'J' || reader.peek() == 'H';
    grid.cells = detail::read_grid(reader, size, [&](int /*row*/, int /*column*/) {
        if (!is_usaco) return reader.symbol("S or Y", "SY");
        return reader.symbol("J or H, as the grid began", "JH") == 'J' ? 'S' : 'Y';
    });
    return {grid};
}

std::string write(const Instance& grid) {
    std::string text = detail::write_size({grid.rows, grid.columns}, judge_size);
    if (grid.size != Instance().size) text += fmt::format("size = {}\n", grid.size);
    if (grid.quota != majority_of(grid.size)) text += fmt::format("quota = {}\n", grid.quota);
    return text + detail::write_grid(grid.cells, grid.columns) + '\n';
}

std::string write_solution(const Instance& grid, const Solution& set) {
    std::string picture(grid.cells.size(), '.');
    for (const int cell : set) picture.at(cell) = grid.cells.at(cell);
    return detail::write_grid(picture, grid.columns);
}

std::optional<Solution> read_solution(const Instance& grid, std::string_view answer) {
    Reader reader(answer, "answer");
    if (detail::says_no_solution(reader)) return std::nullopt;
    Solution set;
    detail::read_grid(reader, {grid.rows, grid.columns}, [&](int row, int column) {
        const int cell = row * grid.columns + column;
        const char letter = grid.cells[cell] == 'S' ? reader.symbol("'.' or the grid's S", ".SJ")
                                                    : reader.symbol("'.' or the grid's Y", ".YH");
        if (letter != '.') set.push_back(cell);
        return letter;
    });
    return set;
}

std::int64_t count_s(const Instance& grid, const Solution& set) {
    return std::ranges::count_if(set, [&](int cell) { return grid.cells.at(cell) == 'S'; });
}

void erase_component(std::set<int>& cells, int cell, int columns) {
    if (cells.erase(cell) == 0) return;
    erase_component(cells, cell - columns, columns);
    erase_component(cells, cell + columns, columns);
    if (cell % columns > 0) erase_component(cells, cell - 1, columns);
    if (cell % columns < columns - 1) erase_component(cells, cell + 1, columns);
}

detail::Fault verify(const Instance& grid, Goal goal, const Solution& set) {
    if (std::ssize(set) != grid.size) {
        return fmt::format("the set has {} cells, not {}", set.size(), grid.size);
    }
    std::set<int> cells(set.begin(), set.end());
    if (cells.size() != set.size()) return "a cell is used twice";
    if (*cells.begin() < 0 || *cells.rbegin() >= std::ssize(grid.cells)) {
        return "a cell is off the grid";
    }
    erase_component(cells, set.front(), grid.columns);
    if (!cells.empty()) return "the set is not connected";
    if (goal != Goal::best && count_s(grid, set) < grid.quota) {
        return fmt::format("the set holds {} S, below the quota of {}", count_s(grid, set),
                           grid.quota);
    }
    return std::nullopt;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "princesses", "Count the connected sets of cells that hold enough S (BOJ 1941)",
        Goal::count);
    COPPICE_ADD_STRATEGY(puzzle, add_subsets);
    COPPICE_ADD_STRATEGY(puzzle, add_in_place);
    COPPICE_ADD_STRATEGY(puzzle, add_quota_bound);
    COPPICE_ADD_STRATEGY(puzzle, add_reach);
    COPPICE_ADD_STRATEGY(puzzle, add_rules);
    COPPICE_ADD_STRATEGY(puzzle, add_growth);
    COPPICE_ADD_STRATEGY(puzzle, add_growth_quota);
    COPPICE_ADD_STRATEGY(puzzle, add_in_range);
    COPPICE_ADD_STRATEGY(puzzle, add_last_two);
    COPPICE_ADD_STRATEGY(puzzle, add_shapes);
    COPPICE_ADD_STRATEGY(puzzle, add_merging);
    puzzle.default_strategy("in-range").default_strategy("shapes");
    return puzzle.format(read, write)
        .answer_format(read_solution, write_solution)
        .verifier(verify)
        .objective(count_s);
}

}  // namespace coppice::princesses
