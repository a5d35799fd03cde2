// `colour` with three rules; with all of them off it enters the same nodes.
//
// The first colours, as many as the clique can add without beating the best, need no branching.
// `absorb` is San Segundo's infra-chromatic bound, which adds further vertices to those. Say that v
// has one neighbour w in one of those colours, and that no vertex of a second is joined to both.
// Then a clique has at most two vertices among v and those two colours, so they still count as two.
// Each colour may serve once.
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
class WithRules : public Growing<Words> {
public:
    using typename Growing<Words>::Node;
    using Set = Bits<Words>;

    WithRules(const Instance& instance, const CliqueRules& rules)
        : Growing<Words>(instance, rules.degeneracy.is_on() ? by_degeneracy(instance)
                                                            : by_falling_degree(instance)),
          absorb_(rules.absorb) {
        if (!rules.warm_start.is_on()) return;
        for (const int vertex : clique_by_tabu_search(instance)) {
            warm_.push_back(std::ranges::find(this->order(), vertex) - this->order().begin());
        }
    }

    void expand(Node& node, auto&& child) const {
        if (node.size == 0 && warm_.size() > 1) visit_warm_clique(node, child);
        Branches<Words> branches;
        choose_branches(node.candidates, this->slack(node, child), branches);
        this->branch_by_colour(node, branches, child);
    }

private:
    // The colours that `absorb` may still use.
    struct Spare {
        std::array<Set, 64> colours;
        std::uint64_t usable = 0;
    };

    void visit_warm_clique(Node& root, auto&& child) const {
        root.size = static_cast<int>(warm_.size()) - 1;
        std::ranges::copy(warm_, root.clique.begin());
        root.candidates = {};
        root.candidates.add(warm_.back());
        child(root);
        root.size = 0;
        root.candidates = this->graph.all();
    }

    [[gnu::noinline]] void choose_branches(Set uncoloured, int slack,
                                           Branches<Words>& branches) const {
        Spare spare;
        int used = 0;
        for (; used < slack && uncoloured.any(); ++used) {
            const Set before = uncoloured;
            this->graph.take_colour(uncoloured, [](int /*vertex*/) {});
            Set& taken = spare.colours[used % 64];
            for (int word = 0; word < Words; ++word) {
                taken.words[word] = before.words[word] ^ uncoloured.words[word];
            }
            spare.usable |= std::uint64_t{1} << used % 64;
        }
        Set(uncoloured).for_each([&](int vertex) {
            if (absorb_.cuts([&] { return absorbs(vertex, spare); })) uncoloured.remove(vertex);
        });
        this->graph.colour(uncoloured, used, branches);
    }

    bool absorbs(int vertex, Spare& spare) const {
        const Set& around = this->graph.neighbours(vertex);
        for (std::uint64_t firsts = spare.usable; firsts != 0; firsts &= firsts - 1) {
            const Set met = around & spare.colours[std::countr_zero(firsts)];
            if (met.count() != 1) continue;
            const Set common = around & this->graph.neighbours(met.first());
            const std::uint64_t first = firsts & -firsts;
            for (std::uint64_t seconds = spare.usable ^ first; seconds != 0;
                 seconds &= seconds - 1) {
                if ((common & spare.colours[std::countr_zero(seconds)]).any()) continue;
                spare.usable ^= first | (seconds & -seconds);
                return true;
            }
        }
        return false;
    }

    PruningRule absorb_;
    std::vector<std::uint16_t> warm_;
};

}  // namespace

void add_rules(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("rules", "Colouring, with a better order, a warm start and a tighter bound",
                  {Goal::best},
                  [](const Instance& graph, const SearchRequest& request) {
                      return tree_for<WithRules>(request, graph, CliqueRules());
                  })
        .rules<CliqueRules>();
}

}  // namespace coppice::clique
