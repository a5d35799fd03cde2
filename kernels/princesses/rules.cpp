// The baseline with three rules, for ablation. `quota` and `reach` are the tests of the strategies
// `quota-bound` and `reach`, which say why they lose no set.
#include <coppice/kernels/princesses/subsets.hpp>

namespace coppice::princesses {
namespace {

struct SubsetRules {
    PruningRule room{"room", "Too few later cells are left to fill the set"};
    PruningRule quota{"quota", "The quota, or the best set so far, is out of reach"};
    PruningRule reach{"reach", "The cells chosen can no longer be joined up"};
};

template <class Mask>
struct WithRules : InIndexOrder<Mask> {
    using InIndexOrder<Mask>::InIndexOrder;
    using typename InIndexOrder<Mask>::Node;

    SubsetRules rules;

    void expand(const Node& node, auto&& child) const {
        if (node.left == 0) return;
        for (Mask later = node.later; later != 0; later &= later - 1) {
            const Node next = this->with_first(node, later);
            const auto needed = [&] {
                return child.incumbent().value_or(this->grid.quota - 1) + 1;
            };
            if (rules.room.cuts([&] { return count(next.later) < next.left; })) return;
            if (rules.quota.cuts([&] { return this->most_s(next) < needed(); })) continue;
            if (rules.reach.cuts([&] { return !this->can_join(next); })) continue;
            child(next);
        }
    }
};

}  // namespace

void add_rules(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("rules", "The baseline, with rules that can be turned off", detail::every_goal(),
                  choose_tree<WithRules>)
        .rules<SubsetRules>();
}

}  // namespace coppice::princesses
