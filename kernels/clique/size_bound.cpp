// The baseline, after Carraghan and Pardalos: add each candidate in turn, and stop when even all
// the candidates that are left could not beat the best.
#include <coppice/kernels/clique/growing.hpp>

namespace coppice::clique {
namespace {

template <int Words>
struct SizeBound : Growing<Words> {
    using Growing<Words>::Growing;
    using typename Growing<Words>::Node;

    void expand(Node& node, auto&& child) const {
        const Bits<Words> candidates = node.candidates;
        Bits<Words> rest = candidates;
        for (int left = rest.count(); left > 1 && left > slack(node, child); --left) {
            branch(this->graph, node, rest.first(), rest, child);
        }
        node.candidates = candidates;
    }
};

SearchTree size_bound_tree(const Instance& graph, const SearchRequest& request) {
    require_dense(graph);
    Order order = by_falling_degree(graph);
    std::ranges::reverse(order);
    return tree_for<SizeBound>(request, graph.vertices(), graph, order);
}

}  // namespace

void add_size_bound(Puzzle<Instance>& puzzle) {
    puzzle.strategy("size-bound", "Stop when too few candidates are left to beat the best",
                    {Goal::best}, size_bound_tree);
}

}  // namespace coppice::clique
