// Replacing each value v by 2n + 1 - v also turns a star into a star, and swaps the places of 1 and
// 2n. So with no clue, give those two values one pair of places from each class of pairs under
// rotation, reflection and that swap: every pair of a class has as many stars. With a clue, this is
// `symmetry`.
#include <coppice/kernels/magic_star/cases.hpp>

namespace coppice::magic_star {
namespace {

SearchTree complement_tree(const Instance& star, const SearchRequest& request) {
    return has_no_clue(star) ? cases_tree(classes_of_pairs(star), request)
                             : symmetry_tree(star, request);
}

}  // namespace

// A class is told by how far apart on the outline its two places are, and for an even distance by
// whether they are tips or dents. An odd distance joins a tip and a dent, which the swap exchanges.
std::vector<Case> classes_of_pairs(const Instance& blank) {
    const std::vector<int> outline = outline_of(blank);
    const int cells = std::ssize(outline);
    std::vector<Case> cases;
    cases.reserve(cells);
    for (int apart = 1; apart <= cells / 2; ++apart) {
        const int kinds = apart % 2 == 0 ? 2 : 1;
        const int directions = apart == cells / 2 ? 1 : 2;
        for (int position = 0; position < kinds; ++position) {
            Instance star = blank;
            star.clues[outline[position]] = 1;
            star.clues[outline[position + apart]] = cells;
            const std::uint64_t pairs = cells * directions / kinds;
            cases.push_back({star, shortest_lines_first(star), pairs});
        }
    }
    return cases;
}

void add_complement(Puzzle<Instance>& puzzle) {
    puzzle.strategy("complement", "With no clue, also count a star and its complement together",
                    {Goal::count}, complement_tree);
}

}  // namespace coppice::magic_star
