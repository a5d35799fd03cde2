// For sparse graphs. A clique lies among the inner neighbours of its outermost vertex, and those
// are few. So each vertex's are searched as a small dense graph, from the core outwards. A graph
// that is dense itself goes to `squeeze`.
#include <coppice/base/error.hpp>
#include <coppice/kernels/clique/absorb.hpp>
#include <coppice/kernels/clique/growing.hpp>
#include <coppice/kernels/clique/peeling.hpp>

namespace coppice::clique {
namespace {

template <int Words>
class Cores {
public:
    static constexpr bool in_place = true;
    static constexpr bool expand_solutions = true;

    // The clique's first vertex is the `outermost`. The others are counted among its neighbours.
    struct Node : Clique<Words> {
        int outermost = 0;
        Graph<Words> graph;
    };

    Cores(const Instance& instance, std::shared_ptr<const Peeling> peeling)
        : instance_(instance), peeling_(std::move(peeling)) {}

    Node root() const { return {}; }
    bool is_solution(const Node& /*node*/) const { return true; }
    int objective(const Node& node) const { return node.size + 1; }

    Solution solution(const Node& node) const {
        const auto number = [&](int rank) {
            return instance_.number_of(peeling_->vertex_at(rank));
        };
        const std::span<const int> inner = peeling_->inner_neighbours(node.outermost);
        Solution vertices{number(node.outermost)};
        if (node.size > 0) vertices.push_back(number(inner[node.candidates.first()]));
        for (int i = 1; i < node.size; ++i) vertices.push_back(number(inner[node.clique[i]]));
        std::ranges::sort(vertices);
        return vertices;
    }

    void expand(Node& node, auto&& child) const {
        if (node.size == 0) return choose_outermost(node, child);
        if (node.size == 1) draw_graph(node);
        Branches<Words> branches;
        choose_branches(node.graph, node.candidates, slack(node, child), std::nullopt, branches);
        branch_by_colour(node.graph, node, branches, child);
    }

private:
    [[gnu::noinline]] void choose_outermost(Node& node, auto&& child) const {
        node.size = 1;
        for (node.outermost = 0; node.outermost < peeling_->vertices(); ++node.outermost) {
            const int candidates =
                static_cast<int>(peeling_->inner_neighbours(node.outermost).size());
            if (candidates <= slack(node, child)) continue;
            node.candidates = Bits<Words>::below(candidates);
            child(node);
        }
        node.size = node.outermost = 0;
    }

    [[gnu::noinline]] void draw_graph(Node& node) const {
        const std::span<const int> inner = peeling_->inner_neighbours(node.outermost);
        node.graph.clear(static_cast<int>(inner.size()));
        for (int a = 1; a < std::ssize(inner); ++a) {
            int b = 0;
            for (const int rank : peeling_->inner_neighbours(inner[a])) {
                while (inner[b] < rank) ++b;
                if (inner[b] == rank) node.graph.join(a, b);
            }
        }
    }

    const Instance& instance_;
    std::shared_ptr<const Peeling> peeling_;
};

SearchTree cores_tree(const Instance& graph, const SearchRequest& request) {
    if (graph.vertices() <= Bits<8>::capacity) return squeeze_tree(graph, request);
    const auto peeling = std::make_shared<const Peeling>(graph);
    const int degeneracy = peeling->degeneracy();
    if (graph.vertices() <= std::min(most_bits, 2 * degeneracy))
        return squeeze_tree(graph, request);
    if (degeneracy > most_bits) {
        throw UserError("the graph's degeneracy is {}, and the limit is {}", degeneracy, most_bits);
    }
    return tree_for<Cores>(request, degeneracy, graph, peeling);
}

}  // namespace

void add_cores(Puzzle<Instance>& puzzle) {
    puzzle.strategy("cores",
                    "As squeeze; but in a sparse graph, search each vertex's inner neighbours",
                    {Goal::best}, cores_tree);
}

}  // namespace coppice::clique
