// `rules`, with more care for a graph that takes far fewer colours than a random one. Its largest
// clique may then be nearly as large as its colouring, and the hard part is to find it.
//
// All of this chooses only an order, a first clique and the sizes to try first. The search that
// follows is complete whatever those are.
#include <coppice/kernels/clique/growing.hpp>
#include <coppice/kernels/clique/independent_sets.hpp>
#include <coppice/kernels/clique/tabu_search.hpp>
#include <coppice/parallel/supervise/run.hpp>

#include <cmath>

namespace coppice::clique {
namespace {

// A greedy colour of a random graph has about log n / -log (1 - density) vertices.
bool has_few_colours(const Instance& graph, int colours) {
    const double vertices = graph.vertices();
    return vertices * -std::log1p(-density_of(graph)) > 1.3 * colours * std::log(vertices);
}

bool ends_within(int nodes, const SearchTree& tree) {
    const Options briefly{.engine = Engine::sequential, .node_limit = nodes};
    return run(tree->search(), briefly).status == Status::complete;
}

}  // namespace

SearchTree squeeze_tree(const Instance& graph, const SearchRequest& request) {
    require_dense(graph);
    const int vertices = graph.vertices();
    Start start{by_degeneracy(graph), clique_by_tabu_search(graph)};
    SearchTree tree = absorbing_tree(request, graph, start);
    const int colours = colours_in(graph, start.order);
    if (!has_few_colours(graph, colours) || ends_within(vertices, tree)) return tree;

    // Some graphs lead a local search astray. A search for a clique of nearly every colour is
    // short.
    if (3 * std::ssize(start.clique) < 2 * colours) {
        start.first_aim = colours;
        return absorbing_tree(request, graph, start);
    }

    start.order = by_independent_sets(graph, start.order);
    const int fewer = colours_in(graph, start.order);
    if (fewer >= colours) return tree;
    tree = absorbing_tree(request, graph, start);
    if (ends_within(8 * vertices, tree)) return tree;
    // No limit can stop this, so it is kept to a fraction of a second.
    const int moves = std::min(2 * vertices * vertices, 200'000'000 / vertices);
    start.clique = clique_by_tabu_search(graph, moves, fewer);
    return absorbing_tree(request, graph, start);
}

void add_squeeze(Puzzle<Instance>& puzzle) {
    puzzle.strategy("squeeze",
                    "As rules; but if few colours suffice, look for a clique that has nearly all",
                    {Goal::best}, squeeze_tree);
}

}  // namespace coppice::clique
