// The baseline's tree on one set: add a cell, search on, and take it out.
#include <coppice/kernels/princesses/subsets.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct InPlace : InIndexOrder<Mask> {
    static constexpr bool in_place = true;
    using InIndexOrder<Mask>::InIndexOrder;
    using typename InIndexOrder<Mask>::Node;

    void expand(Node& set, auto&& child) const {
        if (set.left == 0) return;
        const Mask candidates = set.later;
        --set.left;
        for (Mask later = candidates; later != 0; later &= later - 1) {
            set.chosen ^= later & -later;
            set.later = later & (later - 1);
            child(set);
            set.chosen ^= later & -later;
        }
        ++set.left;
        set.later = candidates;
    }
};

}  // namespace

void add_in_place(Puzzle<Instance>& puzzle) {
    puzzle.strategy("in-place", "The baseline, on one state that is changed and restored",
                    detail::every_goal(), choose_tree<InPlace>);
}

}  // namespace coppice::princesses
