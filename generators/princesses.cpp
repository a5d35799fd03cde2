#include <coppice/generators/built_in.hpp>
#include <coppice/generators/common.hpp>

namespace coppice::princesses {
namespace {

Instance without_s(const Parameters& parameters) {
    const int rows = parameters.integer("rows");
    const int columns = parameters.integer("columns");
    return {rows, columns, parameters.integer("size"), parameters.integer("quota"),
            std::string(rows * columns, 'Y')};
}

Instance uniform(const Parameters& parameters, Random& random) {
    Instance grid = without_s(parameters);
    const int density = parameters.integer("density");
    for (char& letter : grid.cells) {
        if (random.between(1, 100) <= density) letter = 'S';
    }
    return grid;
}

// Each S goes next to an earlier one, but for one in eight, which starts a new patch.
Instance clustered(const Parameters& parameters, Random& random) {
    Instance grid = without_s(parameters);
    const int cells = std::ssize(grid.cells);
    for (int left = (cells * parameters.integer("density") + 50) / 100; left > 0; --left) {
        std::vector<int> anywhere;
        std::vector<int> beside;  // once for each S that it touches
        for (int cell = 0; cell < cells; ++cell) {
            if (grid.cells[cell] == 'S') continue;
            anywhere.push_back(cell);
            for (const int other : detail::neighbours_of(cell, grid.rows, grid.columns)) {
                if (grid.cells[other] == 'S') beside.push_back(cell);
            }
        }
        const std::vector<int>& choices =
            beside.empty() || random.chance(0.125) ? anywhere : beside;
        grid.cells[choices[random.between(0, std::ssize(choices) - 1)]] = 'S';
    }
    return grid;
}

int majority(const Parameters& parameters) { return majority_of(parameters.integer("size")); }

void require_room(const Parameters& parameters) {
    const int cells = detail::grid_cells(parameters, max_cells);
    detail::require_at_most(parameters, "size", cells, "the grid's cells");
    detail::require_at_most(parameters, "quota", parameters.integer("size"), "the size");
}

Settings size(int rows, int columns, int cells, int quota) {
    return {{"rows", std::to_string(rows)},
            {"columns", std::to_string(columns)},
            {"size", std::to_string(cells)},
            {"quota", std::to_string(quota)}};
}

FamilySpec<Instance> family(std::string name, std::string summary,
                            Instance (*generate)(const Parameters&, Random&)) {
    return {.name = std::move(name),
            .summary = std::move(summary),
            .parameters = {IntegerParameter{"rows", 5, 1, max_cells, "rows of the grid"},
                           IntegerParameter{"columns", 5, 1, max_cells, "columns of the grid"},
                           IntegerParameter{"size", 7, 1, max_cells, "cells in a set"},
                           IntegerParameter{.name = "quota",
                                            .most = max_cells,
                                            .meaning = "S in a set; by default a majority",
                                            .default_from = majority},
                           IntegerParameter{"density", 50, 0, 100, "the share of S, in percent"}},
            .generate = generate,
            .validate = require_room,
            .small_sizes = std::vector<Settings>{
                size(1, 1, 1, 1), size(1, 3, 2, 1), size(2, 2, 3, 0), size(3, 3, 5, 3),
                size(4, 4, 7, 6), size(5, 5, 5, 3), size(6, 11, 3, 2), size(8, 16, 2, 2)}};
}

bool judge_allows(const Instance& grid) { return grid == Instance{.cells = grid.cells}; }

Instance judge_grid(int s_count, Random& random) {
    Instance grid{.cells = std::string(s_count, 'S') + std::string(25 - s_count, 'Y')};
    random.shuffle(grid.cells);
    return grid;
}

// With four to six S the answer is 0 or close to it, and rests on how they can be joined.
std::vector<Instance> judge_tests(Random& random) {
    std::vector<Instance> grids;
    for (int s_count = 0; s_count <= 25; ++s_count) {
        for (int left = s_count >= 4 && s_count <= 6 ? 5 : 1; left > 0; --left) {
            grids.push_back(judge_grid(s_count, random));
        }
    }
    for (const char* density : {"16", "16", "20", "30"}) {
        Settings settings = size(5, 5, 7, 4);
        settings["density"] = density;
        grids.push_back(clustered(Parameters(settings), random));
    }
    // The first and the last cells, the corners, a branching set, and the ends of rows.
    for (const char* cells :
         {"SSSSYYYYYYYYYYYYYYYYYYYYY", "YYYYYYYYYYYYYYYYYYYYYSSSS", "SYYYSYYYYYYYYYYYYYYYSYYYS",
          "YYSYYYYYYYYSYSYYYYYYYYSYY", "YYYYSSYYYSSYYYYYYYYYYYYYY"}) {
        grids.push_back({.cells = cells});
    }
    return grids;
}

std::vector<Instance> simpler(const Instance& grid) {
    std::vector<Instance> grids = detail::cropped(grid);
    if (grid.size > 1) {
        grids.push_back({grid.rows, grid.columns, grid.size - 1,
                         std::min(grid.quota, grid.size - 1), grid.cells});
    }
    if (grid.quota > 0) --grids.emplace_back(grid).quota;
    for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        if (grid.cells[cell] == 'S') grids.emplace_back(grid).cells[cell] = 'Y';
    }
    std::erase_if(grids, [](const Instance& one) { return one.size > std::ssize(one.cells); });
    return grids;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.shrinker(simpler).judge({.allows = judge_allows, .tests = judge_tests});
    puzzle.family(family("uniform", "Each cell is independently S or Y", uniform));
    puzzle.family(family("clustered", "The S cells lie in a few patches", clustered));
}

}  // namespace coppice::princesses
