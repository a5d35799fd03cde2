#include <coppice/kernels/magic_star/filling.hpp>

#include <algorithm>

namespace coppice::magic_star {
namespace {

// Bit c stands for the cell c.
using Cells = std::uint32_t;

Cells blanks_of(const Instance& star) {
    Cells blanks = 0;
    for (int cell = 0; cell < std::ssize(star.clues); ++cell) {
        if (star.clues[cell] == 0) blanks |= Cells{1} << cell;
    }
    return blanks;
}

Cells cells_of(const Line& line) {
    Cells cells = 0;
    for (const int cell : line) cells |= Cells{1} << cell;
    return cells;
}

Step plan_step(const std::vector<Line>& lines, int cell, Cells blanks_after) {
    Step step{.cell = static_cast<std::uint8_t>(cell)};
    auto crossing = step.lines.begin();
    for (const Line& line : lines) {
        if (std::ranges::find(line, cell) == line.end()) continue;
        std::ranges::remove_copy(line, crossing->others.begin(), cell);
        crossing->blanks = std::popcount(cells_of(line) & blanks_after);
        ++crossing;
    }
    if (step.lines[1].blanks < step.lines[0].blanks) std::swap(step.lines[0], step.lines[1]);
    return step;
}

}  // namespace

std::vector<int> written_order(const Instance& star) { return shortest_lines_first(star, 0); }

std::vector<int> shortest_lines_first(const Instance& star, int most_blanks,
                                      const std::vector<int>& start) {
    const std::vector<Line> lines = lines_of(star);
    std::vector<int> order = start;
    order.reserve(star.clues.size());
    Cells blanks = blanks_of(star);
    for (const int cell : start) blanks ^= Cells{1} << cell;
    while (blanks != 0) {
        Cells choice = blanks;
        int fewest = most_blanks + 1;
        for (const Line& line : lines) {
            const Cells open = cells_of(line) & blanks;
            if (open == 0 || std::popcount(open) >= fewest) continue;
            fewest = std::popcount(open);
            choice = open;
        }
        order.push_back(std::countr_zero(choice));
        blanks ^= choice & -choice;
    }
    return order;
}

std::optional<Crossing> from_a_blank(Line line, const std::vector<int>& values, int filling) {
    const auto is_blank = [&](int cell) { return values[cell] == 0; };
    const int blanks = std::partition(line.begin(), line.end(), is_blank) - line.begin();
    if (blanks == 0 || std::ranges::count(line, filling) > 0) return std::nullopt;
    Crossing crossing{.blanks = static_cast<std::uint8_t>(blanks - 1)};
    std::copy(line.begin() + 1, line.end(), crossing.others.begin());
    return crossing;
}

Filling::Filling(const Instance& star, const std::vector<int>& order)
    : cells_(std::ssize(star.clues)), line_sum_(2 * cells_ + 2), steps_(std::ssize(order)) {
    std::ranges::copy(star.clues, root_.value.begin());
    for (int value = 1; value <= cells_; ++value) {
        if (std::ranges::find(star.clues, value) != star.clues.end()) continue;
        root_.unused |= Values{1} << value;
        root_.unused_reversed |= Values{1} << (63 - value);
    }

    const std::vector<Line> lines = lines_of(star);
    Cells blanks = blanks_of(star);
    for (const Line& line : lines) {
        int sum = 0;
        for (const int cell : line) sum += star.clues[cell];
        if ((cells_of(line) & blanks) != 0 || sum == line_sum_) continue;
        // No step would check this line, which the clues alone get wrong. Leave a dead root.
        root_.unused = 0;
        steps_ = -1;
        return;
    }
    for (int step = 0; step < steps_; ++step) {
        blanks ^= Cells{1} << order[step];
        plan_[step] = plan_step(lines, order[step], blanks);
    }
}

}  // namespace coppice::magic_star
