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

template <int Words>
class Growing {
public:
    using Set = Bits<Words>;

    // In place, since a deep search by value would store every sibling on its way.
    static constexpr bool in_place = true;
    static constexpr bool expand_solutions = true;

    struct Node {
        Set candidates;  // never empty
        int size = 0;
        std::array<std::uint16_t, Set::capacity> clique;
    };

    Growing(const Instance& instance, Order order)
        : graph(instance, order), order_(std::move(order)) {}

    Node root() const { return {graph.all()}; }
    bool is_solution(const Node& /*node*/) const { return true; }
    int objective(const Node& node) const { return node.size + 1; }

    Solution solution(const Node& node) const {
        Solution vertices{order_[node.candidates.first()] + 1};
        for (int i = 0; i < node.size; ++i) vertices.push_back(order_[node.clique[i]] + 1);
        std::ranges::sort(vertices);
        return vertices;
    }

protected:
    // How many more vertices the clique could take and still not beat the best.
    static int slack(const Node& node, const auto& child) {
        return static_cast<int>(child.incumbent().value_or(0)) - node.size;
    }

    // Searches the cliques that add the vertex, and then leaves it out of `rest`.
    void branch(Node& node, int vertex, Set& rest, auto&& child) const {
        node.candidates = rest & graph.neighbours(vertex);
        rest.remove(vertex);
        if (!node.candidates.any()) return;
        node.clique[node.size++] = vertex;
        child(node);
        --node.size;
    }

    // From the last coloured, for as long as a vertex's colour leaves room to beat the best.
    void branch_by_colour(Node& node, const Branches<Words>& branches, auto&& child) const {
        const Set candidates = node.candidates;
        Set rest = candidates;
        for (int i = branches.count - 1; i >= 0 && branches.colour[i] > slack(node, child); --i) {
            branch(node, branches.vertex[i], rest, child);
        }
        node.candidates = candidates;
    }

    const Order& order() const { return order_; }

    Graph<Words> graph;

private:
    Order order_;
};

// The narrowest problem that holds the graph.
template <template <int> class P, int Words = 4>
SearchTree tree_for(const SearchRequest& request, const Instance& graph, const auto&... more) {
    if constexpr (Bits<Words>::capacity < max_vertices) {
        if (graph.vertices() > Bits<Words>::capacity) {
            return tree_for<P, 2 * Words>(request, graph, more...);
        }
    }
    return request.tree<P<Words>, Goal::best>(graph, more...);
}

// The search of `colour`, in any order.
SearchTree colour_tree(const SearchRequest& request, const Instance& graph, const Order& order);

}  // namespace coppice::clique
