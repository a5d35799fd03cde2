// The baseline's paths with three rules, for ablation. They are the tests of the strategies of the
// same names, which say why they lose no path.
#include <coppice/kernels/quento/bounds.hpp>
#include <coppice/kernels/quento/sum_table.hpp>

namespace coppice::quento {
namespace {

struct PathRules {
    PruningRule digit_bound{"digit-bound", "The largest digits cannot bridge the gap"};
    PruningRule walk_bounds{"walk-bounds", "The gap is beyond the least or the most of any walk"};
    PruningRule walk_sums{"walk-sums", "No walk that does not turn back adds up to the gap"};
};

// An outlook that is worked out only if its rule is on.
template <class Outlook>
std::optional<Outlook> outlook_for(const PruningRule& rule, const Board& board) {
    return rule.is_on() ? std::optional<Outlook>(board) : std::nullopt;
}

template <Mode M>
class WithRules : public Paths<Anything, M> {
public:
    using Paths<Anything, M>::Paths;
    using typename Paths<Anything, M>::Node;

    void expand(const Node& node, auto&& child) const {
        const auto passes = [&](int step) {
            const auto is_cut = [&](const PruningRule& rule, const auto& outlook) {
                return rule.cuts([&] { return !this->is_promising(*outlook, node, step, child); });
            };
            return !is_cut(rules_.digit_bound, digits_) && !is_cut(rules_.walk_bounds, extremes_) &&
                   !is_cut(rules_.walk_sums, sums_);
        };
        this->take_steps(node, passes, child);
    }

private:
    using WalkSums = Sums<Memory::last_operator>;

    PathRules rules_;
    std::optional<LargestDigits> digits_ =
        outlook_for<LargestDigits>(rules_.digit_bound, this->board);
    std::optional<Extremes> extremes_ = outlook_for<Extremes>(rules_.walk_bounds, this->board);
    std::optional<WalkSums> sums_ = outlook_for<WalkSums>(rules_.walk_sums, this->board);
};

}  // namespace

void add_rules(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("rules", "The baseline's paths, with rules that can be turned off",
                  detail::every_goal(), choose_tree<WithRules>)
        .rules<PathRules>();
}

}  // namespace coppice::quento
