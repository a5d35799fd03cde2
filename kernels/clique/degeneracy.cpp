// `colour`, in an order where each vertex has few neighbours before it, so that greedy colourings
// need fewer colours. Any order finds a largest clique.
#include <coppice/kernels/clique/growing.hpp>

namespace coppice::clique {

void add_degeneracy(Puzzle<Instance>& puzzle) {
    puzzle.strategy("degeneracy", "Colouring, with the vertices in order of degeneracy",
                    {Goal::best}, [](const Instance& graph, const SearchRequest& request) {
                        return colour_tree(request, graph, by_degeneracy);
                    });
}

}  // namespace coppice::clique
