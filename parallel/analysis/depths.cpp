#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/engines/limits.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/rule.hpp>

#include <tuple>

namespace coppice::detail {
namespace {

// Counts the nodes that it leads a walk to, and during its lifetime the tests of this thread's
// rules.
class Profiler final : public Guide, private RuleCounter {
public:
    Profiler(Search& search, const Options& options, Depths& depths)
        : search_(search), limits_(options), depths_(depths) {
        rule_counter = this;
    }
    Profiler(const Profiler&) = delete;
    Profiler& operator=(const Profiler&) = delete;
    ~Profiler() { rule_counter = nullptr; }

    // Returns whether another pass follows.
    bool walk_pass() {
        std::optional<PassSeries>& passes = search_.passes;
        if (passes) limits_.end_pass_at(passes->last_node());
        search_.root()->trace(*this);
        note_solution();
        spot_ = nullptr;
        const bool is_cut_short = !depths_.complete && limits_.status() == Status::complete;
        if (!passes || has_hit || !(depths_.complete || is_cut_short)) return false;
        return passes->go_on(nodes_, is_cut_short);
    }

private:
    using Progress = std::tuple<Count, bool, std::optional<Score>>;

    Turn meet(const Spot& spot) override {
        note_solution();
        depths_.complete = limits_.allow(1) > 0;
        if (!depths_.complete) return Turn::stop;
        limits_.spend(1);
        ++nodes_;
        spot_ = &spot;
        if (spot.depth() == depths_.nodes.size()) depths_.nodes.push_back(0);
        ++depths_.nodes[spot.depth()];
        depths_.outline.add_node(spot.depth());
        return Turn::enter;
    }

    // Whatever was found since the last call, the last node brought it.
    void note_solution() {
        const Progress now = progress();
        if (std::exchange(noted_, now) != now) depths_.outline.mark_last_as_solution();
    }
    Progress progress() const { return {solutions, has_hit, search_.findings.incumbent.score()}; }

    void count(int rule, std::uint64_t tests, std::uint64_t cuts) override {
        RuleTally& tally = depths_.rules[rule];
        tally.tests += tests;
        const std::size_t depth = spot_ == nullptr ? 0 : spot_->depth() - 1;
        if (depth >= tally.cuts.size()) tally.cuts.resize(depth + 1);
        tally.cuts[depth] += cuts;
    }

    Search& search_;
    Progress noted_ = progress();
    SearchLimits limits_;
    Depths& depths_;
    std::uint64_t nodes_ = 0;
    const Spot* spot_ = nullptr;
};

}  // namespace

Depths count_depths(Search& search, const Options& options) {
    search.begin({.counts_wide = true,
                  .initial_bound = options.initial_bound,
                  .merges = options.merge,
                  .table_bytes = options.table_bytes,
                  .seed = options.seed});
    if (search.passes) search.passes->start();
    Depths depths;
    Profiler profiler(search, options, depths);
    try {
        while (profiler.walk_pass()) {
        }
    } catch (const TooDeep&) {
        depths.complete = false;
    }
    return depths;
}

}  // namespace coppice::detail
