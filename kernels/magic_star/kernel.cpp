// The magic star kernel: its two text formats, its verifier and its strategies.
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/answer.hpp>
#include <coppice/kernels/text/grid.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::magic_star {
namespace {

using detail::Reader;

constexpr detail::GridSize picture_size = {5, 9};
constexpr std::string_view blank_picture = "....x.....x.x.x.x...x...x...x.x.x.x.....x....";

// Takes one cell's value, which is 0 for a blank.
using OnValue = std::function<void(int value, Reader::Place place)>;

void read_picture(Reader& reader, const OnValue& on_value) {
    detail::read_grid(reader, picture_size, [&](int row, int column) {
        if (blank_picture[row * picture_size.columns + column] == '.') {
            return reader.symbol("'.'", ".");
        }
        const Reader::Place place = reader.place();
        const char letter = reader.symbol("a letter from A to L, or x", "ABCDEFGHIJKLX");
        on_value(letter == 'X' ? 0 : letter - 'A' + 1, place);
        return letter;
    });
}

void read_outline(Reader& reader, int cells, const OnValue& on_value) {
    for (int cell = 1; cell <= cells; ++cell) {
        reader.wrap();
        const Reader::Place place = reader.place();
        const std::string what = fmt::format("cell {} of {} (a number, or x)", cell, cells);
        on_value(reader.accept("x") ? 0 : reader.integer(what, 1, cells), place);
    }
    reader.finish(fmt::format("the star's {} cells", cells));
}

std::vector<Instance> read(std::string_view text, const std::string& source) {
    Reader reader(text, source);
    reader.read_settings({"points"});
    Instance star{.is_picture = !reader.has("points")};
    const auto add_clue = [&](int value, Reader::Place place) {
        if (value != 0 && std::ranges::count(star.clues, value) > 0) {
            const std::string clue =
                star.is_picture ? std::string(1, 'A' + value - 1) : std::to_string(value);
            reader.fail(place, fmt::format("expected each clue once, found '{}' again", clue));
        }
        star.clues.push_back(value);
    };
    if (star.is_picture) {
        read_picture(reader, add_clue);
    } else {
        read_outline(reader, 2 * reader.setting("points", min_points, max_points, 0), add_clue);
    }
    return {star};
}

std::string write_values(const Instance& star, const Solution& values) {
    if (!star.is_picture) {
        std::vector<std::string> words;
        for (const int value : values) words.push_back(value == 0 ? "x" : std::to_string(value));
        return fmt::format("{}", fmt::join(words, " "));
    }
    std::string picture(blank_picture);
    std::size_t cell = 0;
    for (char& letter : picture) {
        if (letter == '.') continue;
        if (const int value = values.at(cell++); value != 0) letter = 'A' + value - 1;
    }
    return detail::write_grid(picture, picture_size.columns);
}

std::string write(const Instance& star) {
    const std::string cells = write_values(star, star.clues);
    if (star.is_picture) return cells + '\n';
    return fmt::format("points = {}\n{}\n", star.clues.size() / 2, cells);
}

std::optional<Solution> read_solution(const Instance& star, std::string_view answer) {
    if (!star.is_picture) return detail::read_integers(answer, star.clues.size());
    Reader reader(answer, "answer");
    if (detail::says_no_solution(reader)) return std::nullopt;
    Solution values;
    read_picture(reader, [&](int value, Reader::Place /*place*/) { values.push_back(value); });
    return values;
}

detail::Fault verify(const Instance& star, Goal /*goal*/, const Solution& values) {
    const int cells = std::ssize(star.clues);
    if (std::ssize(values) != cells) {
        return fmt::format("there are {} values, not {}", values.size(), cells);
    }
    for (int value = 1; value <= cells; ++value) {
        if (const auto times = std::ranges::count(values, value); times != 1) {
            return fmt::format("the value {} is used {} times", value, times);
        }
    }
    for (int cell = 0; cell < cells; ++cell) {
        if (star.clues[cell] != 0 && star.clues[cell] != values[cell]) {
            return fmt::format("cell {} does not keep its clue, {}", cell, star.clues[cell]);
        }
    }
    for (const Line& line : lines_of(star)) {
        int sum = 0;
        for (const int cell : line) sum += values[cell];
        if (sum != 2 * cells + 2) {
            return fmt::format("the line of cells {} sums to {}, not {}", fmt::join(line, ", "),
                               sum, 2 * cells + 2);
        }
    }
    return std::nullopt;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "magic-star", "Fill a star so that every line of four has the same sum (BOJ 3967)",
        Goal::first);
    COPPICE_ADD_STRATEGY(puzzle, add_full_lines);
    COPPICE_ADD_STRATEGY(puzzle, add_in_place);
    COPPICE_ADD_STRATEGY(puzzle, add_sum_bounds);
    COPPICE_ADD_STRATEGY(puzzle, add_rules);
    COPPICE_ADD_STRATEGY(puzzle, add_candidates);
    COPPICE_ADD_STRATEGY(puzzle, add_forced_first);
    COPPICE_ADD_STRATEGY(puzzle, add_all_lines);
    COPPICE_ADD_STRATEGY(puzzle, add_line_order);
    COPPICE_ADD_STRATEGY(puzzle, add_symmetry);
    COPPICE_ADD_STRATEGY(puzzle, add_complement);
    COPPICE_ADD_STRATEGY(puzzle, add_pairs);
    puzzle.default_strategy("all-lines").default_strategy("pairs").same_first();
    return puzzle.format(read, write).answer_format(read_solution, write_values).verifier(verify);
}

}  // namespace coppice::magic_star
