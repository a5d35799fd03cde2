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

std::unique_ptr<detail::Solver> prepare_any(const Instance& instance, Goal goal,
                                            detail::OnSolution on_solution) {
    if (goal == Goal::count) return count_with_last_in_bulk(instance);
    return prepare<GrowthQuota>(instance, goal, std::move(on_solution));
}

}  // namespace

std::unique_ptr<detail::Solver> count_with_last_in_bulk(const Instance& instance) {
    return prepare<LastInBulk>(instance, Goal::count, {});
}

detail::Strategy growth_quota() {
    return detail::make_strategy("growth-quota",
                                 "Growth with the quota bound; count the last cell in bulk",
                                 detail::goals_of<GrowthQuota<Narrow>>(), prepare_any);
}

}  // namespace coppice::princesses
