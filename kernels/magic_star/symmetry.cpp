// Count one star of each class of rotations and reflections that keep the clues.
//
// Values are distinct, so no such motion leaves a star unchanged, and all classes have one size.
// With no clue, exactly one rotation brings the value 1 to the first tip or to the first dent. When
// all clues, or that 1, lie on one axis, exactly one of a star and its reflection has the smaller
// value in the dent before the axis. Other clues leave no symmetry, and then this is `line-order`.
#include <coppice/kernels/magic_star/cases.hpp>

namespace coppice::magic_star {
namespace {

// A position on the outline such that every clue is there or straight opposite.
std::optional<int> axis_of(const Instance& star) {
    const std::vector<int> outline = outline_of(star);
    const int points = std::ssize(outline) / 2;
    std::optional<int> axis;
    for (int position = 0; position < 2 * points; ++position) {
        if (star.clues[outline[position]] == 0) continue;
        if (axis && position != *axis + points) return std::nullopt;
        if (!axis) axis = position;
    }
    return axis;
}

// Its first two steps fill the dents on either side of the axis.
Case across_axis(const Instance& star, int axis, std::uint64_t weight) {
    const std::vector<int> outline = outline_of(star);
    const int cells = std::ssize(outline);
    const int apart = axis % 2 == 0 ? 1 : 2;
    const std::vector<int> dents = {outline[(axis + cells - apart) % cells],
                                    outline[(axis + apart) % cells]};
    return {star, shortest_lines_first(star, 4, dents), weight, true};
}

Case with_one_at(int position, Instance star) {
    star.clues[outline_of(star)[position]] = 1;
    return across_axis(star, position, star.clues.size());
}

}  // namespace

std::optional<Case> case_across_axis(const Instance& star) {
    const std::optional<int> axis = axis_of(star);
    return axis ? std::optional(across_axis(star, *axis, 2)) : std::nullopt;
}

SearchTree symmetry_tree(const Instance& star, const SearchRequest& request) {
    if (has_no_clue(star)) {
        return cases_tree({with_one_at(0, star), with_one_at(1, star)}, request);
    }
    if (const std::optional<Case> half = case_across_axis(star))
        return cases_tree({*half}, request);
    return candidates_tree(star, shortest_lines_first(star), request);
}

void add_symmetry(Puzzle<Instance>& puzzle) {
    puzzle.strategy("symmetry", "Count one star of each class of rotations and reflections",
                    {Goal::count}, symmetry_tree);
}

}  // namespace coppice::magic_star
