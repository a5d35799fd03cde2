// `colour` with three rules; with all of them off it enters the same nodes.
#include <coppice/kernels/clique/absorb.hpp>
#include <coppice/kernels/clique/growing.hpp>
#include <coppice/kernels/clique/tabu_search.hpp>

namespace coppice::clique {
namespace {

struct CliqueRules {
    PruningRule degeneracy{"degeneracy", "Take the vertices in order of degeneracy"};
    PruningRule warm_start{"warm-start", "Begin with a clique from a short tabu search"};
    PruningRule absorb{"absorb", "Skip a vertex that forms no triangle with two colour classes"};
};

template <int Words>
class Absorbing : public Growing<Words> {
public:
    using typename Growing<Words>::Node;

    Absorbing(const Instance& instance, const Start& start, std::optional<PruningRule> absorb)
        : Growing<Words>(instance, start.order), absorb_(absorb), first_aim_(start.first_aim) {
        for (const int vertex : start.clique) {
            warm_.push_back(std::ranges::find(start.order, vertex) - start.order.begin());
        }
    }

    void expand(Node& node, auto&& child) const {
        node.size > 0 ? branch_on(node, child) : branch_on_root(node, child);
    }

private:
    // Inlined, its calls of `child` would triple the code at each unrolled level.
    [[gnu::noinline, gnu::cold]] void branch_on_root(Node& root, auto&& child) const {
        if (warm_.size() > 1) visit_warm_clique(root, child);
        if (first_aim_ == 0) return branch_on(root, child);
        for (int aim = first_aim_; aim > child.incumbent().value_or(0); --aim) {
            root.too_small = aim - 1;
            branch_on(root, child);
        }
        root.too_small = 0;
    }

    void branch_on(Node& node, auto&& child) const {
        Branches<Words> branches;
        choose_branches(this->graph, node.candidates, slack(node, child), absorb_, branches);
        branch_by_colour(this->graph, node, branches, child);
    }

    void visit_warm_clique(Node& root, auto&& child) const {
        root.size = static_cast<int>(warm_.size()) - 1;
        std::ranges::copy(warm_, root.clique.begin());
        root.candidates = {};
        root.candidates.add(warm_.back());
        child(root);
        root.size = 0;
        root.candidates = this->graph.all();
    }

    std::optional<PruningRule> absorb_;
    int first_aim_;
    std::vector<std::uint16_t> warm_;
};

SearchTree rules_tree(const Instance& graph, const SearchRequest& request) {
    require_dense(graph);
    const CliqueRules rules;
    const Start start{rules.degeneracy.is_on() ? by_degeneracy(graph) : by_falling_degree(graph),
                      rules.warm_start.is_on() ? clique_by_tabu_search(graph) : std::vector<int>()};
    return tree_for<Absorbing>(request, graph.vertices(), graph, start,
                               std::optional(rules.absorb));
}

}  // namespace

SearchTree absorbing_tree(const SearchRequest& request, const Instance& graph, const Start& start) {
    return tree_for<Absorbing>(request, graph.vertices(), graph, start,
                               std::optional<PruningRule>());
}

void add_rules(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("rules", "Colouring, with a better order, a warm start and a tighter bound",
                  {Goal::best}, rules_tree)
        .rules<CliqueRules>();
}

}  // namespace coppice::clique
