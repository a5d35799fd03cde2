#include <coppice/generators/built_in.hpp>
#include <coppice/generators/common.hpp>

#include <algorithm>

namespace coppice::magic_star {
namespace {

using detail::shuffled;

// One try at a random star, round the outline. It shares nothing with the strategies, so that
// improving one of those can never change what a seed gives.
class Attempt {
public:
    Attempt(int cells, Random& random) : values_(cells), is_used_(cells + 1) {
        for (int cell = 0; cell < cells; ++cell) tries_.push_back(shuffled(1, cells, random));
    }

    bool fill(int cell) {
        const int cells = std::ssize(values_);
        if (cell == cells) return missing(cells) == values_[0] && missing(cells + 2) == values_[2];
        if (--budget_ < 0) return false;
        if (cell >= 4 && cell % 2 == 0) return place(cell, missing(cell));
        return std::ranges::any_of(tries_[cell], [&](int value) { return place(cell, value); });
    }

    const std::vector<int>& values() const { return values_; }

private:
    bool place(int cell, int value) {
        if (value < 1 || value > std::ssize(values_) || is_used_[value]) return false;
        values_[cell] = value;
        is_used_[value] = true;
        if (fill(cell + 1)) return true;
        is_used_[value] = false;
        return false;
    }

    // The value that the line ending at this tip needs there.
    int missing(int tip) const {
        const int cells = std::ssize(values_);
        return 2 * cells + 2 - values_[tip - 4] - values_[tip - 3] - values_[(tip - 1) % cells];
    }

    std::vector<std::vector<int>> tries_;
    std::vector<int> values_;
    std::vector<char> is_used_;
    int budget_ = 20'000;  // a bad start can take very long, and a fresh one is cheaper
};

// Shows some of the values, which run round the outline.
Instance with_clues(const std::vector<int>& values, int clues, Random& random) {
    const int cells = std::ssize(values);
    Instance star{std::vector(cells, 0), cells == 12};
    const std::vector<int> outline = outline_of(star);
    const std::vector<int> positions = shuffled(0, cells, random);
    for (int i = 0; i < clues; ++i) star.clues[outline[positions[i]]] = values[positions[i]];
    return star;
}

Instance planted(const Parameters& parameters, Random& random) {
    while (true) {
        Attempt attempt(2 * parameters.integer("points"), random);
        if (attempt.fill(0))
            return with_clues(attempt.values(), parameters.integer("clues"), random);
    }
}

Instance scattered(const Parameters& parameters, Random& random) {
    const std::vector<int> values = shuffled(1, 2 * parameters.integer("points"), random);
    return with_clues(values, parameters.integer("clues"), random);
}

void require_room(const Parameters& parameters) {
    const int cells = 2 * parameters.integer("points");
    detail::require_at_most(parameters, "clues", cells, "twice the points");
}

std::vector<AnyParameter> parameters_from(int least_points) {
    return {IntegerParameter{"points", 6, least_points, max_points, "points of the star"},
            IntegerParameter{"clues", 3, 0, 2 * max_points, "cells given"}};
}

Settings size(int points, int clues) {
    return {{"points", std::to_string(points)}, {"clues", std::to_string(clues)}};
}

// Few clues leave many stars, of which the judge takes one; many clues leave a cell no choice.
std::vector<Instance> judge_tests(Random& random) {
    constexpr int cells = 12;
    const Instance blank{std::vector(cells, 0), true};
    std::vector<Instance> stars = {blank};
    for (int clues = 1; clues <= cells; ++clues) {
        for (int left = clues <= 4 ? 4 : 2; left > 0; --left) {
            stars.push_back(planted(Parameters(size(6, clues)), random));
        }
    }
    for (int cell = 0; cell < cells; ++cell) {
        stars.emplace_back(blank).clues[cell] = random.between(1, cells);
    }
    for (const int cell : {0, cells - 1}) {
        for (const int value : {1, cells}) stars.emplace_back(blank).clues[cell] = value;
    }
    return stars;
}

std::vector<Instance> simpler(const Instance& star) {
    std::vector<Instance> stars;
    for (std::size_t cell = 0; cell < star.clues.size(); ++cell) {
        if (star.clues[cell] != 0) stars.emplace_back(star).clues[cell] = 0;
    }
    return stars;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    puzzle.shrinker(simpler).judge({.allows = [](const Instance& star) { return star.is_picture; },
                                    .tests = judge_tests,
                                    .solvable = true,
                                    .wants_first = true});
    puzzle.family({
        .name = "planted",
        .summary = "Clues taken from a solved star; needs at least six points",
        .parameters = parameters_from(6),
        .generate = planted,
        .validate = require_room,
        .solvable = true,
        .small_sizes = std::vector<Settings>{size(6, 12), size(6, 6), size(6, 3), size(6, 2),
                                             size(7, 4), size(9, 8), size(16, 24)},
    });
    puzzle.family({
        .name = "random",
        .summary = "Random values in random cells; may have no solution",
        .parameters = parameters_from(min_points),
        .generate = scattered,
        .validate = require_room,
        .small_sizes = std::vector<Settings>{size(5, 10), size(5, 2), size(5, 0), size(6, 4),
                                             size(6, 1), size(8, 6)},
    });
}

}  // namespace coppice::magic_star
