#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/rule.hpp>
#include <coppice/parallel/runtime/limits.hpp>

namespace coppice::detail {
namespace {

// Counts the tests of this thread's rules during its lifetime.
class Counting final : public RuleCounter {
public:
    Counting(const Profiler& profiler, Depths& depths) : profiler_(profiler), depths_(depths) {
        rule_counter = this;
    }
    Counting(const Counting&) = delete;
    Counting& operator=(const Counting&) = delete;
    ~Counting() { rule_counter = nullptr; }

    void count(int rule, std::uint64_t tests, std::uint64_t cuts) override {
        RuleTally& tally = depths_.rules[rule];
        tally.tests += tests;
        const std::size_t depth = profiler_.depth();
        if (depth >= tally.cuts.size()) tally.cuts.resize(depth + 1);
        tally.cuts[depth] += cuts;
    }

private:
    const Profiler& profiler_;
    Depths& depths_;
};

}  // namespace

Depths count_depths(Search& search, const Options& options) {
    struct NodeByNode final : Pacer {
        explicit NodeByNode(const Options& given) : limits(given) {}
        Fuel refuel() override {
            const Fuel fuel = limits.allow(1);
            limits.spend(fuel);
            return fuel;
        }
        SearchLimits limits;
    } pacer(options);

    search.let_count_wrap();
    const std::unique_ptr<Profiler> profiler = search.profiler();
    if (!profiler) throw BadRequest("this form of problem has no depth profile");
    Depths depths;
    Counting counting(*profiler, depths);
    depths.complete = profiler->advance(pacer, depths.nodes) != Step::paused;
    return depths;
}

}  // namespace coppice::detail
