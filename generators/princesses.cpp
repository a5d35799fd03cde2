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

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.family(family("uniform", "Each cell is an S by its own chance", uniform));
    puzzle.family(family("clustered", "The S cells lie in a few patches", clustered));
}

}  // namespace coppice::princesses
