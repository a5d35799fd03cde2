// Growth with the quota bound: take no Y beyond what the quota can spare, and stop when too few S
// remain. For `count`, each cell that could come last makes one set, so they are counted in bulk.
#include <coppice/kernels/princesses/growth.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct GrowthQuota : Growing<Mask> {
    using Growing<Mask>::Growing;
    using typename Growing<Mask>::Node;

    int bound(const Node& node) const { return this->objective(node) + this->most_more_s(node); }
    void expand(const Node& node, auto&& child) const {
        if (this->most_more_s(node) < node.left - node.spare) return;
        for (Mask rest = this->affordable(node); rest != 0; rest &= rest - 1) {
            child(this->grown(node, rest & -rest, rest & (rest - 1)));
        }
    }
};

template <class Mask>
struct LastInBulk : GrowthQuota<Mask> {
    using GrowthQuota<Mask>::GrowthQuota;
    using typename GrowthQuota<Mask>::Node;

    bool is_solution(const Node& node) const { return node.left == 1; }
    std::uint64_t weight(const Node& node) const { return count(this->affordable(node)); }
};

}  // namespace

SearchTree growth_quota_tree(const Instance& instance, const SearchRequest& request) {
    if (request.goal() == Goal::count) return choose_tree<LastInBulk>(instance, request);
    return choose_tree<GrowthQuota>(instance, request);
}

void add_growth_quota(Puzzle<Instance>& puzzle) {
    puzzle.strategy("growth-quota", "Growth with the quota bound; count the last cell in bulk",
                    detail::every_goal(), growth_quota_tree);
}

}  // namespace coppice::princesses
