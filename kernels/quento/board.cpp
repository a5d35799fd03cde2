#include <coppice/kernels/quento/board.hpp>

#include <algorithm>

namespace coppice::quento {
namespace {

constexpr int out_of_reach = 9 * max_digits + 1;

// In ascending order.
void for_each_neighbour(const Instance& instance, int cell, auto&& visit) {
    const int column = cell % instance.columns;
    if (cell >= instance.columns) visit(cell - instance.columns);
    if (column > 0) visit(cell - 1);
    if (column + 1 < instance.columns) visit(cell + 1);
    if (cell + instance.columns < std::ssize(instance.cells)) visit(cell + instance.columns);
}

Step make_step(const Instance& instance, int from, int via, int to) {
    const auto bit = [](int cell) { return cell < 0 ? 0 : std::uint64_t{1} << cell / 2; };
    const int sign = via >= 0 && instance.cells[via] == '-' ? -1 : 1;
    return {.cells = {bit(to), bit(via)},
            .gain = sign * (instance.cells[to] - '0'),
            .from = static_cast<std::int16_t>(from),
            .via = static_cast<std::int16_t>(via),
            .to = static_cast<std::int16_t>(to)};
}

}  // namespace

Board::Board(const Instance& instance)
    : target(std::clamp<std::int64_t>(instance.target, -out_of_reach, out_of_reach)),
      numbers(std::min(instance.numbers, max_digits)) {
    steps.reserve(7 * instance.cells.size());
    for (int cell = 0; cell < std::ssize(instance.cells); ++cell) {
        if (instance.cells[cell] >= '0') steps.push_back(make_step(instance, -1, -1, cell));
    }
    const int digits = std::ssize(steps);
    starts = {0, static_cast<std::uint16_t>(instance.numbers <= digits ? digits : 0)};

    std::array<Steps, max_cells> leaving{};
    for (int start = 0; start < digits; ++start) {
        const int from = steps[start].to;
        leaving[from].begin = steps.size();
        for_each_neighbour(instance, from, [&](int via) {
            for_each_neighbour(instance, via, [&](int to) {
                if (to != from) steps.push_back(make_step(instance, from, via, to));
            });
        });
        leaving[from].end = steps.size();
    }
    for (Step& step : steps) step.onward = leaving[step.to];
}

Solution Board::cells_of(const Path& path) const {
    Solution cells;
    for (int left = numbers - 1; left >= 0; --left) {
        const Step& step = steps[path[left]];
        if (step.via >= 0) cells.push_back(step.via);
        cells.push_back(step.to);
    }
    return cells;
}

}  // namespace coppice::quento
