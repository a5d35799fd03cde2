// The search of `candidates`, which later strategies run in other orders.
#pragma once

#include <coppice/kernels/magic_star/filling.hpp>

#include <algorithm>

namespace coppice::magic_star {

class Candidates : public Filling {
public:
    using Filling::Filling;

    void expand(const Node& node, auto&& child) const { expand_among(node, node.unused, child); }

    void expand_among(const Node& node, Values values, auto&& child) const {
        const Step& step = step_of(node);
        values &= allowed_by(node, step.lines[0]);
        if (values != 0) values &= allowed_by(node, step.lines[1]);
        try_values(
            node, values, [](int /*value*/) { return true; }, child);
    }

protected:
    static Values below(int value) { return (Values{1} << std::clamp(value, 0, 63)) - 1; }

    Values allowed_by(const Node& node, const Crossing& line) const {
        const int sum = missing(node, line);
        if (line.blanks > 1) {
            return below(sum - sum_of_lowest(node.unused, line.blanks) + 1) &
                   ~below(sum - sum_of_highest(node.unused_reversed, line.blanks));
        }
        // No one or two values add up to less than 0 or more than 63.
        if (sum < 0 || sum > 63) return 0;
        if (line.blanks == 0) return Values{1} << sum;
        // Bit v is now set if sum - v is unused. The two must also differ.
        const Values partners = node.unused_reversed >> (63 - sum);
        return partners & ~(static_cast<Values>(sum % 2 == 0) << sum / 2);
    }
};

// Fills the blanks in the given order.
SearchTree candidates_tree(const Instance& star, const std::vector<int>& order,
                           const SearchRequest& request);

}  // namespace coppice::magic_star
