// Tomita's bound on San Segundo's bitsets, as McCreesh measured it. Colour the candidates greedily,
// one colour at a time, in order of falling degree. A clique has at most one vertex of each colour,
// so among the vertices up to one of colour k it can find at most k.
#include <coppice/kernels/clique/growing.hpp>

namespace coppice::clique {
namespace {

template <int Words>
struct Colour : Growing<Words> {
    using Growing<Words>::Growing;
    using typename Growing<Words>::Node;

    void expand(Node& node, auto&& child) const {
        Branches<Words> branches;
        this->graph.colour(node.candidates, 0, branches);
        branch_by_colour(this->graph, node, branches, child);
    }
};

}  // namespace

SearchTree colour_tree(const SearchRequest& request, const Instance& graph,
                       Order order(const Instance&)) {
    require_dense(graph);
    return tree_for<Colour>(request, graph.vertices(), graph, order(graph));
}

void add_colour(Puzzle<Instance>& puzzle) {
    puzzle.strategy("colour", "Bound the candidates by a greedy colouring", {Goal::best},
                    [](const Instance& graph, const SearchRequest& request) {
                        return colour_tree(request, graph, by_falling_degree);
                    });
}

}  // namespace coppice::clique
