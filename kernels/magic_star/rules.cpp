// The baseline with three rules, for ablation. Each asks of a line what any finished star gives it,
// and unused values only dwindle, so a line that fails a rule is lost.
#include <coppice/kernels/magic_star/filling.hpp>

#include <algorithm>

namespace coppice::magic_star {
namespace {

class WithRules : public Filling {
public:
    struct Rules {
        PruningRule sum_bounds{"sum-bounds", "A line can no longer reach its sum"};
        PruningRule last_cell{"last-cell", "A line's last blank needs a value that is in use"};
        PruningRule other_lines{"other-lines", "As last-cell, for lines not through this cell"};
    };

    explicit WithRules(const Instance& star) : Filling(star, written_order(star)) {
        if (rules_.other_lines.is_on()) watch_lines(star);
    }

    void expand(const Node& node, auto&& child) const {
        if (rules_.other_lines.cuts([&] { return has_lost_line(node); })) return;
        try_values(
            node, node.unused, [&](int value) { return passes(node, value); }, child);
    }

private:
    static bool holds(Values values, int value) {
        return value >= 0 && value < 64 && (values >> value & 1) != 0;
    }

    bool passes(const Node& node, int value) const {
        return keeps_full_lines(node, step_of(node), value) &&
               !rules_.sum_bounds.cuts([&] { return !leaves_room(node, value); }) &&
               !rules_.last_cell.cuts([&] { return strands_a_cell(node, value); });
    }

    bool strands_a_cell(const Node& node, int value) const {
        const Values unused = node.unused ^ Values { 1 } << value;
        return std::ranges::any_of(step_of(node).lines, [&](const Crossing& line) {
            return line.blanks == 1 && !holds(unused, missing(node, line) - value);
        });
    }

    bool has_lost_line(const Node& node) const {
        return std::ranges::any_of(nearly_full_[node.step], [&](const Crossing& line) {
            return !holds(node.unused, missing(node, line));
        });
    }

    void watch_lines(const Instance& star) {
        const std::vector<Line> lines = lines_of(star);
        std::vector<int> values = star.clues;
        int step = 0;
        for (const int filling : written_order(star)) {
            for (const Line& line : lines) {
                const std::optional<Crossing> seen = from_a_blank(line, values, filling);
                if (seen && seen->blanks == 0) nearly_full_[step].push_back(*seen);
            }
            values[filling] = 1;
            ++step;
        }
    }

    Rules rules_;
    std::array<std::vector<Crossing>, 2 * max_points> nearly_full_;  // by step
};

}  // namespace

void add_rules(Puzzle<Instance>& puzzle) {
    puzzle.strategy<WithRules>("rules", "The baseline, with rules that can be turned off");
}

}  // namespace coppice::magic_star
