// Count one star of each class of rotations and reflections that keep the clues.
//
// Values are distinct, so no such motion leaves a star unchanged, and all classes have one size.
// With no clue, exactly one rotation brings the value 1 to the first tip or to the first dent. When
// all clues, or that 1, lie on one axis, exactly one of a star and its reflection has the smaller
// value in the dent before the axis. Other clues leave no symmetry, and then this is `line-order`.
#include <coppice/kernels/magic_star/candidates.hpp>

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
Candidates across_axis(const Instance& star, int axis) {
    const std::vector<int> outline = outline_of(star);
    const int cells = std::ssize(outline);
    const int apart = axis % 2 == 0 ? 1 : 2;
    const std::vector<int> dents = {outline[(axis + cells - apart) % cells],
                                    outline[(axis + apart) % cells]};
    return {star, shortest_lines_first(star, 4, dents)};
}

class Symmetry {
public:
    using Node = magic_star::Node;
    static constexpr bool node_is_bytes = true;

    explicit Symmetry(const Instance& star) {
        if (const std::optional<int> axis = axis_of(star)) {
            cases_.push_back(across_axis(star, *axis));
            return;
        }
        weight_ = star.clues.size();
        for (const int position : {0, 1}) {
            Instance turned = star;
            turned.clues[outline_of(star)[position]] = 1;
            cases_.push_back(across_axis(turned, position));
        }
    }

    Node root() const { return {.step = -1}; }
    bool is_solution(const Node& node) const { return cases_[0].is_solution(node); }
    std::uint64_t weight(const Node& /*node*/) const { return weight_; }

    void expand(const Node& node, auto&& child) const {
        if (node.step < 0) [[unlikely]] {
            return start(child);
        }
        const Candidates& search = cases_[node.variant];
        Values values = node.unused;
        if (node.step == 1) {
            values &= ~Values{0} << node.value[search.step_of(search.root()).cell];
        }
        search.expand_among(node, values, child);
    }

private:
    [[gnu::noinline, gnu::cold]] void start(auto& child) const {
        for (int variant = 0; variant < std::ssize(cases_); ++variant) {
            Node node = cases_[variant].root();
            node.variant = variant;
            child(node);
        }
    }

    std::vector<Candidates> cases_;
    std::uint64_t weight_ = 2;
};

std::unique_ptr<detail::Solver> prepare(const Instance& star, Goal goal,
                                        detail::OnSolution on_solution) {
    const bool is_blank = std::ranges::count(star.clues, 0) == std::ssize(star.clues);
    if (is_blank || axis_of(star)) return detail::count_solver<Symmetry>(star);
    return candidates_solver(star, shortest_lines_first(star), goal, std::move(on_solution));
}

}  // namespace

detail::Strategy symmetry() {
    return detail::make_strategy("symmetry",
                                 "Count one star of each class of rotations and reflections",
                                 {Goal::count}, prepare);
}

}  // namespace coppice::magic_star
