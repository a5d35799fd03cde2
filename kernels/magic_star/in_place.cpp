// The baseline's tree on one star: write a value, search on, and erase it.
#include <coppice/kernels/magic_star/filling.hpp>

namespace coppice::magic_star {
namespace {

struct InPlace : Filling {
    static constexpr bool in_place = true;

    explicit InPlace(const Instance& star) : Filling(star, written_order(star)) {}

    void expand(Node& star, auto&& child) const {
        const Step& step = step_of(star);
        ++star.step;
        for (Values values = star.unused; values != 0; values &= values - 1) {
            const int value = std::countr_zero(values);
            if (!keeps_full_lines(star, step, value)) continue;
            star.value[step.cell] = value;
            star.unused ^= values & -values;
            child(star);
            star.unused ^= values & -values;
        }
        star.value[step.cell] = 0;
        --star.step;
    }
};

}  // namespace

void add_in_place(Puzzle<Instance>& puzzle) {
    puzzle.strategy<InPlace>("in-place", "The baseline, on one state that is changed and restored");
}

}  // namespace coppice::magic_star
