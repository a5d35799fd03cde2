// The baseline with three rules, for ablation. The values that fit form one interval, so none fits
// after the first that fails. The other two use bounds that every solution keeps.
#include <coppice/kernels/sign_matrix/suffix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

class WithRules : public ByMagnitude {
public:
    struct Rules {
        PruningRule overshoot{"overshoot",
                              "Stop at the first failing magnitude after one that fits"};
        PruningRule chains{"chains", "The value breaks a bound that follows from several signs"};
        PruningRule look_ahead{"look-ahead", "A later prefix sum has no room left"};
    };

    explicit WithRules(const Instance& matrix) : ByMagnitude(matrix) {
        if (rules_.look_ahead.is_on()) direct_.emplace(matrix);
        if (rules_.chains.is_on()) closed_.emplace(matrix).close();
    }

    void expand(const Node& node, auto&& child) const {
        Node next = node;
        const int j = next.known++;
        bool has_fitted = false;
        for (int magnitude = 1; magnitude <= most_magnitude(j); ++magnitude) {
            const int sum = sum_with(node.sums, j, magnitude);
            if (!fits(node.sums, j, sum)) {
                if (rules_.overshoot.cuts([&] { return has_fitted; })) return;
                continue;
            }
            has_fitted = true;
            next.sums[j + 1] = sum;
            if (rules_.chains.cuts([&] { return breaks_a_chain(next); })) continue;
            if (rules_.look_ahead.cuts([&] { return leaves_no_room(next); })) continue;
            child(next);
        }
    }

private:
    [[gnu::noinline]] bool breaks_a_chain(const Node& node) const {
        const Interval allowed = closed_->allowed(node.sums, node.known - 1, node.known);
        return node.sums[node.known] < allowed.low || node.sums[node.known] > allowed.high;
    }

    [[gnu::noinline]] bool leaves_no_room(const Node& node) const {
        for (int later = node.known + 1; later <= direct_->n(); ++later) {
            if (direct_->allowed(node.sums, node.known, later).size() == 0) return true;
        }
        return false;
    }

    Rules rules_;
    std::optional<Differences> direct_;
    std::optional<Differences> closed_;
};

}  // namespace

void add_rules(Puzzle<Instance>& puzzle) {
    puzzle.strategy<WithRules>("rules", "The baseline, with rules that can be turned off");
}

}  // namespace coppice::sign_matrix
