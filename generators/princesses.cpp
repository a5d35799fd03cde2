#include <coppice/generators/grid.hpp>
#include <coppice/generators/princesses.hpp>
#include <coppice/kernels/princesses/instance.hpp>

namespace coppice::princesses {
namespace {

using detail::integer_parameter;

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

void complete(detail::Settings& settings) {
    const int cells = detail::grid_cells(settings, max_cells);
    detail::require_at_most(settings, "size", cells, "the grid's cells");
    const int size = Parameters(settings).integer("size");
    settings.emplace("quota", std::to_string(majority_of(size)));
    detail::require_at_most(settings, "quota", size, "the size");
}

detail::Settings size(int rows, int columns, int cells, int quota) {
    return {{"rows", std::to_string(rows)},
            {"columns", std::to_string(columns)},
            {"size", std::to_string(cells)},
            {"quota", std::to_string(quota)}};
}

detail::Family family(std::string name, std::string summary,
                      Instance (*generate)(const Parameters&, Random&)) {
    return {
        .name = std::move(name),
        .summary = std::move(summary),
        .parameters = {integer_parameter("rows", "rows of the grid", "5", 1, max_cells),
                       integer_parameter("columns", "columns of the grid", "5", 1, max_cells),
                       integer_parameter("size", "cells in a set", "7", 1, max_cells),
                       integer_parameter("quota", "S in a set; by default a majority", "", 0,
                                         max_cells),
                       integer_parameter("density", "the share of S, in percent", "50", 0, 100)},
        .generate = generate,
        .complete = complete,
        .small_sizes = {size(1, 1, 1, 1), size(1, 3, 2, 1), size(2, 2, 3, 0), size(3, 3, 5, 3),
                        size(4, 4, 7, 6), size(5, 5, 5, 3), size(6, 11, 3, 2), size(8, 16, 2, 2)}};
}

}  // namespace

std::vector<detail::Family> families() {
    return {family("uniform", "Each cell is an S by its own chance", uniform),
            family("clustered", "The S cells lie in a few patches", clustered)};
}

}  // namespace coppice::princesses
