// What the clique strategies share: a search problem that lacks only `expand`.
//
// A node is a clique with its candidates, the vertices that are joined to all of it. It is worth
// one more than its size if it has any, since any one can join it. So no node is spent on a last
// vertex, and the nodes of a search by colours are its colourings.
#pragma once

#include <coppice/kernels/clique/graph.hpp>
#include <coppice/kernels/ladder.hpp>

#include <algorithm>

namespace coppice::clique {

inline constexpr int most_bits = 4096;

template <int Words>
struct Clique {
    Bits<Words> candidates;  // empty only in a graph with no vertex
    int size = 0;
    int too_small = 0;  // a size that is not sought for now, even if it would be the best
    std::array<std::uint16_t, Bits<Words>::capacity> clique;
};

// How many more vertices the clique could take and still not beat the best.
int slack(const auto& node, const auto& child) {
    return std::max(static_cast<int>(child.incumbent().value_or(0)), node.too_small) - node.size;
}

// Searches the cliques that add the vertex, and then leaves it out of `rest`.
template <int Words>
void branch(const Graph<Words>& graph, auto& node, int vertex, Bits<Words>& rest, auto&& child) {
    node.candidates = rest & graph.neighbours(vertex);
    rest.remove(vertex);
    if (!node.candidates.any()) return;
    node.clique[node.size++] = vertex;
    child(node);
    --node.size;
}

// From the last coloured, for as long as a vertex's colour leaves room to beat the best.
template <int Words>
void branch_by_colour(const Graph<Words>& graph, auto& node, const Branches<Words>& branches,
                      auto&& child) {
    const Bits<Words> candidates = node.candidates;
    Bits<Words> rest = candidates;
    for (int i = branches.count - 1; i >= 0 && branches.colour[i] > slack(node, child); --i) {
        branch(graph, node, branches.vertex[i], rest, child);
    }
    node.candidates = candidates;
}

template <int Words>
class Growing {
public:
    // In place, since a deep search by value would store every sibling on its way.
    static constexpr bool in_place = true;
    static constexpr bool expand_solutions = true;
    using Node = Clique<Words>;

    Growing(const Instance& instance, const Order& order) : graph(instance, order) {
        for (const int vertex : order) numbers_.push_back(instance.number_of(vertex));
    }

    Node root() const { return {graph.all()}; }
    bool is_solution(const Node& /*node*/) const { return true; }
    int objective(const Node& node) const { return node.size + (numbers_.empty() ? 0 : 1); }

    Solution solution(const Node& node) const {
        if (numbers_.empty()) return {};
        Solution vertices{numbers_[node.candidates.first()]};
        for (int i = 0; i < node.size; ++i) vertices.push_back(numbers_[node.clique[i]]);
        std::ranges::sort(vertices);
        return vertices;
    }

protected:
    Graph<Words> graph;

private:
    std::vector<int> numbers_;
};

// Throws NoRoom for a graph of over `most_bits` vertices.
void require_dense(const Instance& graph);

// The narrowest problem whose sets hold so many vertices.
template <template <int> class P, int Words = 4>
SearchTree tree_for(const SearchRequest& request, int vertices, const auto&... arguments) {
    if constexpr (Bits<Words>::capacity < most_bits) {
        if (vertices > Bits<Words>::capacity)
            return tree_for<P, 2 * Words>(request, vertices, arguments...);
    }
    return request.tree<P<Words>, Goal::best>(arguments...);
}

// The search of `colour`, in any order.
SearchTree colour_tree(const SearchRequest& request, const Instance& graph,
                       Order order(const Instance&));

// The search of `rules`, in any order and from any clique.
struct Start {
    Order order;
    std::vector<int> clique;
    int first_aim = 0;  // it looks for cliques of at least this size, then of one less, and so on
};
SearchTree absorbing_tree(const SearchRequest& request, const Instance& graph, const Start& start);

SearchTree squeeze_tree(const Instance& graph, const SearchRequest& request);

}  // namespace coppice::clique
