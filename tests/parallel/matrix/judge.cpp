// Takes a trial through its stops, and says what is right.
#include <coppice/parallel/cluster.hpp>
#include <coppice/parallel/traits.hpp>

#include "scratch.hpp"
#include "trial.hpp"

#include <gmock/gmock.h>

#include <atomic>

namespace coppice::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains, testing::EndsWith, testing::HasSubstr;

// Far longer than any trial takes, so that a stall fails the test and does not hang it.
constexpr auto stall = 60s;
constexpr int most_legs = 2000;

// A search that ends by an exception writes no last checkpoint, and so leaves what a kill does.
const std::string killed = "killed";

class Judge {
public:
    Judge(const Trial& trial, Events& events)
        : trial_(trial),
          events_(events),
          truth_(truth_for(trial.goal)),
          whole_tree_(truth_for(Goal::count)) {}

    void run() {
        try {
            Outcome outcome = run_leg(0);
            for (int leg = 1; trial_.has_checkpoint && !is_complete(outcome); ++leg) {
                ASSERT_LT(leg, most_legs) << "it makes no progress";
                outcome = run_leg(leg);
            }
            // The file of a search that has ended still gives its answer.
            if (trial_.has_checkpoint && trial_.draw(4, 3) == 0) outcome = run_leg(-1);
            EXPECT_FALSE(trial_.has_checkpoint && !can_pause());
            is_complete(outcome) ? judge_whole(outcome) : judge_part(outcome);
        } catch (const std::logic_error& refusal) {
            judge_refusal(refusal.what());
        } catch (const std::runtime_error& error) {
            ++events_["threw"];
            ASSERT_TRUE(truth_.error) << error.what();
            EXPECT_THAT(error.what(), HasSubstr("bad node"));
            if (trial_.goal == Goal::first) {
                EXPECT_THAT(error.what(), EndsWith(*truth_.error));
            }
        }
    }

private:
    Truth truth_for(Goal goal) const {
        return trial_.is_contrary ? truth_of(ContraryTree{trial_.shape}, goal)
                                  : truth_of(PlainTree{trial_.shape}, goal);
    }
    static bool is_complete(const Outcome& outcome) {
        return outcome.result.status == Status::complete;
    }
    bool is_sequential() const { return trial_.options.engine == Engine::sequential; }
    bool goes_in_order() const {
        return is_sequential() && !trial_.passes && !trial_.allows_any_order;
    }
    bool can_pause() const {
        const Engine engine = trial_.options.engine;
        return engine != Engine::cutoff && engine != Engine::static_split;
    }
    bool counts() const { return trial_.goal == Goal::count || trial_.goal == Goal::all; }
    bool has_ranks() const { return trial_.options.cluster != nullptr; }
    bool is_rank_zero() const { return !has_ranks() || trial_.options.cluster->rank() == 0; }

    // One search, up to its stop. A leg below 0 has none.
    Outcome run_leg(int leg) {
        Trial part = trial_;
        Options& options = part.options;
        const auto draw = [&](int purpose, std::uint64_t bound) {
            return trial_.draw(1000 + 10 * leg + purpose, bound);
        };
        options.time_limit = stall;
        if (leg > 0 && !is_sequential())
            options.threads = 1 + static_cast<int>(draw(0, options.threads));
        if (trial_.has_checkpoint) add_checkpoint(options, 1us * (20 + draw(1, 2000)));
        // Each leg may go further, as the path that it replays may be longer.
        const Stops stops = leg < 0 ? Stops::never : trial_.stops;
        if (stops == Stops::at_a_node_limit) options.node_limit = draw(2, truth_.nodes / 2 + 2);
        if (stops == Stops::at_a_time_limit) options.time_limit = 1us * draw(2, 500 + 500 * leg);
        if (stops == Stops::by_kills) kill_at_report(options, draw(2, 8 + 8 * leg));
        try {
            Outcome outcome = search(part, [this](const TreeNode& node) { hear(node); });
            note_events(outcome.result, options);
            return outcome;
        } catch (const std::runtime_error& error) {
            if (error.what() != killed) throw;
            ++events_["killed"];
            return {{Status::stopped}};
        }
    }

    void add_checkpoint(Options& options, std::chrono::nanoseconds every) {
        options.checkpoint = folder_ / "search";
        options.checkpoint_key = "trial";
        options.checkpoint_every = every;
        options.sync_output = [this] { return heard_.size(); };
        options.rewind_output = [this](std::uint64_t length) {
            if (length < heard_.size()) ++events_["rewound"];
            heard_.resize(length);
        };
    }

    static void kill_at_report(Options& options, std::uint64_t reports) {
        options.progress_every = 100us;
        options.on_progress = [reports](const SearchProgress&) mutable {
            if (reports-- == 0) throw std::runtime_error(killed);
        };
    }

    void hear(const TreeNode& solution) {
        EXPECT_EQ(callers_.fetch_add(1, std::memory_order_relaxed), 0);
        heard_.push_back(solution);
        callers_.fetch_sub(1, std::memory_order_relaxed);
    }

    void note_events(const Result& result, const Options& options) {
        const std::string form = trial_.form == Form::in_place ? " in place" : " by value";
        if (result.threads_used > 1) ++events_["shared" + form];
        if (result.earlier_nodes > 0) ++events_["resumed" + form];
        if (result.vector_nodes > 0) ++events_["vectors"];
        if (result.vector_nodes > 0 && trial_.passes) ++events_["vectors, passes"];
        if (result.vector_nodes > 0 && trial_.allows_any_order)
            ++events_["vectors, " + std::string(name_of(trial_.goal))];
        if (result.vector_nodes > 0 && trial_.has_checkpoint) ++events_["vectors, checkpoint"];
        EXPECT_TRUE(options.simd || result.vector_nodes == 0);
        EXPECT_FALSE(result.checkpoint_error);
        EXPECT_FALSE(result.status == Status::time_limit && options.time_limit == stall);
        if (result.status == Status::node_limit && is_sequential()) {
            EXPECT_EQ(result.nodes - result.earlier_nodes, options.node_limit);
        }
    }

    void judge_refusal(const std::string& reason) {
        if (trial_.has_checkpoint && !can_pause()) {
            EXPECT_THAT(reason, HasSubstr("does not support checkpoints"));
            return;
        }
        ++events_["refused for memory"];
        const bool needs_a_fixed_tree =
            trial_.has_checkpoint || trial_.options.forecast || (has_ranks() && counts()) ||
            (!is_sequential() && (trial_.form == Form::in_place || trial_.goal == Goal::first));
        EXPECT_TRUE(trial_.shape.remembers && needs_a_fixed_tree) << reason;
        EXPECT_THAT(reason, HasSubstr("remembers"));
    }

    void judge_whole(const Outcome& outcome) {
        EXPECT_EQ(truth_.error, std::nullopt);
        const bool has_tables = trial_.shape.remembers && has_ranks();
        if (trial_.passes) {
            judge_passes(outcome.result);
        } else if (counts() || goes_in_order() || (truth_.solutions.empty() && !has_tables)) {
            judge_nodes(outcome.result.nodes);
        }
        const std::size_t solutions = truth_.solutions.size();
        EXPECT_EQ(outcome.result.solutions, counts() ? solutions : solutions > 0);
        if (trial_.goal == Goal::all && is_rank_zero()) {
            std::vector<TreeNode> expected = truth_.solutions;
            std::ranges::sort(expected);
            std::ranges::sort(heard_);
            EXPECT_TRUE(heard_ == expected) << heard_.size() << " solutions of " << solutions;
        }
        if (counts()) return;
        ASSERT_EQ(outcome.solution.has_value(), solutions > 0);
        if (trial_.goal == Goal::best) {
            EXPECT_EQ(outcome.objective, truth_.best);
        } else if (outcome.solution && (trial_.goal == Goal::first || goes_in_order())) {
            EXPECT_EQ(outcome.solution, truth_.solutions.front());
        }
        judge_solution(outcome);
    }

    void judge_passes(const Result& result) {
        std::uint64_t nodes = 0;
        for (const Pass& pass : result.passes) {
            EXPECT_LE(pass.nodes, whole_tree_.nodes);
            nodes += pass.nodes;
        }
        EXPECT_EQ(nodes, result.nodes);
        if (result.passes.size() > 2)
            ++events_[trial_.has_checkpoint ? "passes, checkpoint" : "passes"];
    }

    void judge_nodes(std::uint64_t nodes) {
        EXPECT_LE(nodes, truth_.nodes);
        EXPECT_TRUE(nodes == truth_.nodes || trial_.has_key) << nodes << " of " << truth_.nodes;
        if (nodes == truth_.nodes) return;
        ++events_[trial_.options.table_bytes > 0 ? "merged in a tiny table" : "merged"];
        if (trial_.goal == Goal::best) ++events_["dominated"];
    }

    // A search that was stopped claims nothing false.
    void judge_part(const Outcome& outcome) {
        ++events_["stopped"];
        EXPECT_NE(trial_.stops, Stops::never);
        if (whole_tree_.error) return;
        if (!trial_.passes) {
            EXPECT_LT(outcome.result.nodes, whole_tree_.nodes + (trial_.form == Form::in_place));
        }
        EXPECT_LE(outcome.result.solutions, whole_tree_.solutions.size());
        EXPECT_TRUE(trial_.goal == Goal::best || !outcome.solution);
        judge_solution(outcome);
    }

    void judge_solution(const Outcome& outcome) const {
        if (!outcome.solution) return;
        EXPECT_THAT(whole_tree_.solutions, Contains(*outcome.solution));
        if (trial_.goal == Goal::best) {
            EXPECT_EQ(outcome.objective, outcome.solution->gain);
        }
    }

    const Trial& trial_;
    Events& events_;
    const Truth truth_;
    const Truth whole_tree_;
    const Scratch folder_;
    std::vector<TreeNode> heard_;
    std::atomic<int> callers_ = 0;
};

}  // namespace

void judge(const Trial& trial, Events& events) {
    std::string name = "seed " + std::to_string(trial.seed) + ':';
    for (const std::string& choice : trial.choices) name += ' ' + choice;
    SCOPED_TRACE(name);
    Judge(trial, events).run();
}

}  // namespace coppice::test
