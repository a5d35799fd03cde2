#include <coppice/base/error.hpp>
#include <coppice/generators/common.hpp>

#include <numeric>

namespace coppice::detail {

void require_at_most(const Parameters& parameters, const std::string& name, int most,
                     std::string_view reason) {
    if (const int value = parameters.integer(name); value > most) {
        throw UserError("{}: expected at most {} ({}), found {}", name, most, reason, value);
    }
}

std::vector<int> shuffled(int first, int count, Random& random) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    random.shuffle(numbers);
    return numbers;
}

int grid_cells(const Parameters& parameters, int max_cells) {
    const int rows = parameters.integer("rows");
    require_at_most(parameters, "columns", max_cells / rows,
                    fmt::format("{} rows, and {} cells in all", rows, max_cells));
    return rows * parameters.integer("columns");
}

std::vector<int> neighbours_of(int cell, int rows, int columns) {
    std::vector<int> cells;
    if (cell / columns > 0) cells.push_back(cell - columns);
    if (cell % columns > 0) cells.push_back(cell - 1);
    if (cell % columns < columns - 1) cells.push_back(cell + 1);
    if (cell / columns < rows - 1) cells.push_back(cell + columns);
    return cells;
}

}  // namespace coppice::detail
