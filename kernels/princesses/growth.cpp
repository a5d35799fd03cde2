// Grow connected sets only, by Redelmeier's method. A node takes each cell of its frontier in turn,
// and the later children pass over that cell for good. The children's sets thus differ in the first
// frontier cell that they hold, and every connected set is reached exactly once.
#include <coppice/kernels/princesses/growth.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct Growth : Growing<Mask> {
    using Growing<Mask>::Growing;
    using typename Growing<Mask>::Node;

    void expand(const Node& node, auto&& child) const {
        if (node.left == 0) return;
        for (Mask rest = node.frontier; rest != 0; rest &= rest - 1) {
            child(this->grown(node, rest & -rest, rest & (rest - 1)));
        }
    }
};

// The same tree for a count, which need not know the set. A node is then three words.
struct GrowthCount {
    struct Node {
        Narrow frontier;
        Narrow unseen;
        std::int64_t debt;  // `one_cell` for each cell still to choose, and 1 for each Y chosen
    };
    static constexpr bool node_is_bytes = true;
    static constexpr std::int64_t one_cell = 256;

    Grid<Narrow> grid;

    Node root() const { return {grid.all, 0, grid.size * one_cell}; }
    void expand_root(auto&& visit) const {
        for (Narrow rest = grid.all; rest != 0; rest &= rest - 1) {
            visit(child({0, rest & (rest - 1), root().debt}, rest & -rest));
        }
    }

    bool is_solution(const Node& node) const { return node.debt <= grid.size - grid.quota; }
    Narrow choices(const Node& node) const { return node.debt >= one_cell ? node.frontier : 0; }
    Node child(const Node& node, Narrow cell) const {
        const Narrow met = grid.spread(cell) & node.unseen;
        const Narrow later = -cell ^ cell;
        return {(node.frontier & later) | met, node.unseen ^ met,
                node.debt - one_cell + ((cell & grid.s) == 0)};
    }
};

SearchTree growth_tree(const Instance& instance, const SearchRequest& request) {
    if (request.goal() != Goal::count || !is_narrow(instance)) {
        return choose_tree<Growth>(instance, request);
    }
    return request.tree<GrowthCount>(Grid<Narrow>(instance));
}

}  // namespace

void add_growth(Puzzle<Instance>& puzzle) {
    puzzle.strategy("growth", "Grow connected sets only, each exactly once", detail::every_goal(),
                    growth_tree);
}

}  // namespace coppice::princesses
