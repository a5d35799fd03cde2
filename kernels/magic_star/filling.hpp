// What the magic star strategies share. Each fills the blanks in an order that is fixed before the
// search, with values ascending. They differ in that order and in the values that they try.
#pragma once

#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/magic_star/instance.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace coppice::magic_star {

// Bit v stands for the value v.
using Values = std::uint64_t;

struct Node {
    std::array<std::uint8_t, 2 * max_points> value;  // 0 while blank
    Values unused;
    Values unused_reversed;  // bit 63 - v stands for v
    int step;
    int variant;  // for a strategy that splits the search into cases
};

// One of the two lines through the cell being filled.
struct Crossing {
    std::array<std::uint8_t, 3> others;
    std::uint8_t blanks;  // among the others
};

struct Step {
    std::uint8_t cell;
    std::array<Crossing, 2> lines;  // the one with fewer blanks comes first
};

// The blanks in written order.
std::vector<int> written_order(const Instance& star);

// Each blank once: those of `start`, then always a blank of the line that has the fewest. A line
// with more than `most_blanks` gives way to written order.
std::vector<int> shortest_lines_first(const Instance& star, int most_blanks = 4,
                                      const std::vector<int>& start = {});

// A line that has blanks and does not hold the cell being filled, as seen from one of its blanks.
std::optional<Crossing> from_a_blank(Line line, const std::vector<int>& values, int filling);

// The sum of the `count` lowest of the values, of which there must be that many.
inline int sum_of_lowest(Values values, int count) {
    int sum = 0;
    for (; count > 0; --count, values &= values - 1) sum += std::countr_zero(values);
    return sum;
}

inline int sum_of_highest(Values reversed, int count) {
    return 63 * count - sum_of_lowest(reversed, count);
}

// A search problem that lacks only `expand`.
class Filling {
public:
    using Node = magic_star::Node;
    static constexpr bool node_is_bytes = true;

    Filling(const Instance& star, const std::vector<int>& order);

    Node root() const { return root_; }
    bool is_solution(const Node& node) const { return node.step == steps_; }
    Solution solution(const Node& node) const {
        return {node.value.begin(), node.value.begin() + cells_};
    }

    const Step& step_of(const Node& node) const { return plan_[node.step]; }

    // What the cell being filled and the line's other blanks must add up to.
    int missing(const Node& node, const Crossing& line) const {
        return line_sum_ - node.value[line.others[0]] - node.value[line.others[1]] -
               node.value[line.others[2]];
    }

    // Whether each line that the value finishes has the right sum.
    bool keeps_full_lines(const Node& node, const Step& step, int value) const {
        for (const Crossing& line : step.lines) {
            if (line.blanks == 0 && missing(node, line) != value) return false;
        }
        return true;
    }

    // Whether the unused values can still give the value's lines their sums.
    bool leaves_room(const Node& node, int value) const {
        const Values unused = node.unused ^ Values { 1 } << value;
        const Values reversed = node.unused_reversed ^ Values { 1 } << (63 - value);
        for (const Crossing& line : step_of(node).lines) {
            const int rest = missing(node, line) - value;
            if (rest < sum_of_lowest(unused, line.blanks)) return false;
            if (rest > sum_of_highest(reversed, line.blanks)) return false;
        }
        return true;
    }

    // One child for each of the values that passes the test.
    void try_values(const Node& node, Values values, auto&& passes, auto&& child) const {
        if (values == 0) return;
        const int cell = step_of(node).cell;
        Node next = node;
        ++next.step;
        for (; values != 0; values &= values - 1) {
            const int value = std::countr_zero(values);
            if (!passes(value)) continue;
            next.value[cell] = value;
            next.unused = node.unused ^ Values { 1 } << value;
            next.unused_reversed = node.unused_reversed ^ Values { 1 } << (63 - value);
            child(next);
        }
    }

private:
    int cells_;
    int line_sum_;
    int steps_;
    Node root_{};
    std::array<Step, 2 * max_points> plan_{};
};

}  // namespace coppice::magic_star
