// Reject a cell when the quota is out of reach: even if each cell still to choose were an S, as far
// as the later cells have any, the set would fall short.
#include <coppice/kernels/princesses/subsets.hpp>

namespace coppice::princesses {
namespace {

template <class Mask>
struct QuotaBound : InIndexOrder<Mask> {
    using InIndexOrder<Mask>::InIndexOrder;
    using typename InIndexOrder<Mask>::Node;

    int bound(const Node& node) const { return this->most_s(node); }
    void expand(const Node& node, auto&& child) const { this->choose_within_quota(node, child); }
};

}  // namespace

void add_quota_bound(Puzzle<Instance>& puzzle) {
    puzzle.strategy("quota-bound", "Reject when the quota is out of reach", detail::every_goal(),
                    choose_tree<QuotaBound>);
}

}  // namespace coppice::princesses
