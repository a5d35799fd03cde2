#include <coppice/generators/built_in.hpp>
#include <coppice/generators/common.hpp>

namespace coppice::clique {
namespace {

constexpr int most_edges = 12'000'000;  // so that the file stays within the limit on its size

constexpr int most_dense_vertices = 4000;

Instance uniform_graph(const Parameters& parameters, Random& random) {
    Instance graph(parameters.integer("vertices"));
    const double density = parameters.real("density");
    for (int a = 0; a < graph.vertices(); ++a) {
        for (int b = a + 1; b < graph.vertices(); ++b) {
            if (random.chance(density)) graph.join(a, b);
        }
    }
    return graph;
}

Instance planted_graph(const Parameters& parameters, Random& random) {
    Instance graph = uniform_graph(parameters, random);
    std::vector<int> members = detail::shuffled(0, graph.vertices(), random);
    members.resize(parameters.integer("size"));
    for (const int a : members) {
        for (const int b : members) graph.join(a, b);
    }
    return graph;
}

// Chung and Lu's model. The cube gives degrees a power law with exponent 2.5, as in many networks.
Instance sparse_graph(const Parameters& parameters, Random& random) {
    const int vertices = parameters.integer("vertices");
    const std::vector<int> by_degree = detail::shuffled(0, vertices, random);
    const auto end = [&] {
        const double draw = random.real(0, 1);
        return by_degree[static_cast<int>(draw * draw * draw * vertices)];
    };
    std::vector<Instance::Edge> edges(parameters.integer("edges"));
    for (Instance::Edge& edge : edges) edge = Instance::Edge{end(), end()};
    return {vertices, edges};
}

Instance without_vertices(const Instance& graph, int first, int count) {
    const auto stays = [&](int vertex) { return vertex < first || vertex >= first + count; };
    const auto moved = [&](int vertex) { return vertex < first ? vertex : vertex - count; };
    std::vector<Instance::Edge> edges;
    for (int a = 0; a < graph.vertices(); ++a) {
        for (const int b : graph.neighbours(a)) {
            if (a < b && stays(a) && stays(b)) edges.emplace_back(moved(a), moved(b));
        }
    }
    return {graph.vertices() - count, edges};
}

// Removes half of the vertices, then a quarter, and so on down to a 64th or a single vertex.
std::vector<Instance> simpler(const Instance& graph) {
    std::vector<Instance> graphs;
    for (int count = graph.vertices() / 2; count > graph.vertices() / 64; count /= 2) {
        for (int first = 0; first + count <= graph.vertices(); first += count) {
            graphs.push_back(without_vertices(graph, first, count));
        }
    }
    return graphs;
}

}  // namespace

void add_families(Puzzle<Instance> puzzle) {
    const IntegerParameter vertices{"vertices", 100, 1, most_dense_vertices,
                                    "the number of vertices"};
    const RealParameter density{"density", 0.5, 0, 1, "the probability of each edge"};
    const auto size = [](const char* count, const char* chance) {
        return Settings{{"vertices", count}, {"density", chance}};
    };
    const std::vector small_sizes{size("1", "0.5"),   size("4", "0"),    size("7", "0.5"),
                                  size("20", "0.9"),  size("40", "0.7"), size("70", "0.5"),
                                  size("270", "0.05")};
    puzzle.shrinker(simpler);
    puzzle.family({
        .name = "uniform",
        .summary = "Every pair of vertices is joined with the same probability",
        .parameters = {vertices, density},
        .generate = uniform_graph,
        .small_sizes = small_sizes,
    });
    puzzle.family({
        .name = "planted",
        .summary = "A uniform graph with a clique planted on random vertices",
        .parameters = {vertices, density,
                       IntegerParameter{
                           "size", 0, 0, most_dense_vertices,
                           "the planted clique's size; by default a fifth of the vertices",
                           [](const Parameters& p) { return p.integer("vertices") / 5; }}},
        .generate = planted_graph,
        .validate =
            [](const Parameters& parameters) {
                detail::require_at_most(parameters, "size", parameters.integer("vertices"),
                                        "vertices");
            },
        .small_sizes = small_sizes,
    });
    puzzle.family({
        .name = "sparse",
        .summary = "Random edges, with a few vertices of high degree, as in a social network",
        .parameters = {IntegerParameter{"vertices", 1000, 1, max_vertices,
                                        "the number of vertices"},
                       IntegerParameter{
                           "edges", 0, 0, most_edges,
                           "the edges drawn, with repeats; by default 10 for each vertex",
                           [](const Parameters& p) {
                               return std::min(10 * p.integer("vertices"), most_edges);
                           }}},
        .generate = sparse_graph,
        .small_sizes =
            std::vector<Settings>{{{"vertices", "5"}}, {{"vertices", "600"}, {"edges", "1500"}}},
    });
}

}  // namespace coppice::clique
