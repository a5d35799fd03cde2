// Each of the baseline's checks bounds the new prefix sum from one side, or fixes it. Together they
// leave one interval, whose values are exactly those that pass: the same nodes, no failed tries.
#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

struct Intervals {
    struct Node {
        Sums sums;
        std::int16_t known;
    };
    static constexpr bool node_is_bytes = true;

    Differences bounds;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.known == bounds.n(); }
    void expand(const Node& node, auto&& child) const {
        Node next = node;
        const int j = ++next.known;
        bounds.for_each(bounds.allowed(node.sums, j - 1, j), j, [&](int sum) {
            next.sums[j] = sum;
            child(next);
        });
    }
    Solution solution(const Node& node) const { return values_of(node.sums, bounds.n()); }
};

std::unique_ptr<detail::Solver> prepare(const Instance& matrix, Goal goal,
                                        detail::OnSolution on_solution) {
    return intervals_solver(Differences(matrix), goal, std::move(on_solution));
}

}  // namespace

std::unique_ptr<detail::Solver> intervals_solver(const Differences& bounds, Goal goal,
                                                 detail::OnSolution on_solution) {
    return detail::make_solver<Intervals>(bounds, goal, std::move(on_solution));
}

detail::Strategy intervals() {
    return detail::make_strategy("intervals", "Turn those checks into one interval of values",
                                 all_but_best(), prepare);
}

}  // namespace coppice::sign_matrix
