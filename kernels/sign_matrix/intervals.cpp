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

SearchTree tree_from_signs(const Instance& matrix, const SearchRequest& request) {
    return intervals_tree(Differences(matrix), request);
}

}  // namespace

SearchTree intervals_tree(const Differences& bounds, const SearchRequest& request) {
    return request.tree<Intervals>(bounds);
}

void add_intervals(Puzzle<Instance>& puzzle) {
    puzzle.strategy("intervals", "Turn those checks into one interval of values",
                    detail::all_but_best(), tree_from_signs);
}

}  // namespace coppice::sign_matrix
