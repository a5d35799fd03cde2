// A walker unrolls a few levels of the tree into one function. A node's phase says which of them it
// belongs to: it is a constant within the unrolled levels, and an int outside them.
//
// The compiler optimises each unrolled level differently, so a node's cost depends on its level by
// tens of percent. A node that is resumed among them therefore goes down one level per call until
// unrolled code begins. Nearly all work is resumed near the root, so the top levels always run that
// way. Every engine then runs the same code at the same depth, and a measured speedup comes from
// the engine and not from the compiler.
#pragma once

#include <cstdint>
#include <type_traits>

namespace coppice::detail {

// Each depth has a type of its own, and so code of its own: what has two callers is seldom inlined.
template <int Depth, int Levels>
struct FixedPhase : std::integral_constant<int, Depth % Levels> {
    using Next = FixedPhase<Depth + 1, Levels>;
};

// As phase 0, but it goes down one level per call.
template <int Levels>
inline constexpr int root_phase = Levels > 1 ? Levels : 0;

// The phase of siblings that go down one level per call. A call costs more than a leaf does, so
// after a run of leaves the next sibling is expanded without one.
struct Stepping {
    int phase;
    std::uint64_t& leaves_in_a_row;

    operator int() const { return phase; }
    bool expects_leaf() const { return leaves_in_a_row >= 8; }
    void note(bool is_leaf) const {
        if (!is_leaf) {
            leaves_in_a_row = 0;
        } else if (!expects_leaf()) {
            ++leaves_in_a_row;
        }
    }
};

}  // namespace coppice::detail
