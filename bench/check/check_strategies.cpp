#include <coppice/base/error.hpp>
#include <coppice/bench/check/check.hpp>
#include <coppice/bench/solving/verify.hpp>

namespace coppice::bench {
namespace {

using Fault = std::optional<std::string>;

// One instance under examination. The first answer to each goal becomes the reference for the rest.
class Examination {
public:
    Examination(const Kernel& kernel, const Sample& sample, const Sampling& sampling,
                Checked& tally)
        : kernel_(kernel),
          instance_(read_instance(kernel, sample.text, "the generated instance")),
          solvable_(sample.recipe.family->solvable),
          sampling_(sampling),
          tally_(tally) {}

    Fault run() {
        for (const GoalTraits& traits : all_goals()) {
            const Goal goal = traits.goal;
            reference_.reset();
            for (const Strategy& strategy : kernel_.strategies) {
                if (!strategy.offers(goal)) continue;
                if (Fault fault = examine(strategy, goal)) return fault;
            }
        }
        return std::nullopt;
    }

private:
    Fault examine(const Strategy& strategy, Goal goal) {
        sequential_.reset();
        // Sequential comes first, as the others are held to it.
        for (const EngineTraits& engine : all_engines()) {
            if (engine.uses_ranks) continue;
            const Method method = results::method_of(strategy.name, engine.engine, 2, 2);
            if (const Fault fault = search(strategy, goal, method)) {
                return fmt::format("goal {} by {}: {}", name_of(goal), describe(method), *fault);
            }
            if (!sequential_) break;
        }
        return std::nullopt;
    }

    Fault search(const Strategy& strategy, Goal goal, const Method& method) {
        const Question question{kernel_, instance_, goal};
        Options options = options_of(method);
        options.time_limit = sampling_.time_limit;
        options.stop = sampling_.stop;
        Fault fault;
        Solved solved;
        try {
            // The digest holds every later search to the solutions verified in the first.
            solved = solve(question, strategy, options, [&](const Solution& solution) {
                if (!fault && !reference_) fault = fault_of(question, solution);
            });
        } catch (const std::exception& error) {
            return std::string("it threw: ") + error.what();
        }
        if (sampling_.stop.stop_requested()) throw Interrupted();
        ++tally_.searches;
        if (fault) return fault;
        if (solved.result.status == Status::complete)
            return verify_solved(question, strategy, solved);
        ++tally_.unfinished;
        return std::nullopt;
    }

    Fault verify_solved(const Question& question, const Strategy& strategy, const Solved& solved) {
        const std::string answer = *answer_text(question, solved);
        const Evidence evidence{solvable_, reference_ ? &*reference_ : nullptr};
        if (Fault fault = verify(question, answer, evidence).fault) return fault;
        if (Fault fault = against_count(question.goal, solved.result.solutions)) return fault;
        if (sequential_) return against_sequential(question.goal, solved);
        sequential_ = solved;
        if (!reference_) {
            reference_ = {strategy.name, RecordStatus::complete, solved.result.solutions, answer,
                          solved.objective};
            if (question.goal == Goal::count) count_ = solved.result.solutions;
        }
        return std::nullopt;
    }

    Fault against_count(Goal goal, std::uint64_t solutions) const {
        if (!count_ || traits_of(goal).has_objective) return std::nullopt;
        const bool finds_one = traits_of(goal).keeps_solution;
        if (solutions == (finds_one ? std::min<std::uint64_t>(*count_, 1) : *count_))
            return std::nullopt;
        return fmt::format("it finds {} solutions, but count gives {}", solutions, *count_);
    }

    Fault against_sequential(Goal goal, const Solved& solved) const {
        if (traits_of(goal).walks_whole_tree && solved.result.nodes != sequential_->result.nodes) {
            return fmt::format("it enters {} nodes, but on sequential {}", solved.result.nodes,
                               sequential_->result.nodes);
        }
        if (traits_of(goal).has_one_answer && solved.solution != sequential_->solution) {
            return "it finds another solution than on sequential";
        }
        return std::nullopt;
    }

    const Kernel& kernel_;
    Instance instance_;
    std::optional<bool> solvable_;
    const Sampling& sampling_;
    Checked& tally_;
    std::optional<std::uint64_t> count_;
    std::optional<results::Reference> reference_;  // of the current goal
    std::optional<Solved> sequential_;             // of the current goal and strategy
};

}  // namespace

Checked check_strategies(const Kernel& kernel, const Sampling& sampling) {
    Checked checked;
    for (const Sample& sample : samples_of(kernel, sampling)) {
        ++checked.instances;
        if (const Fault fault = Examination(kernel, sample, sampling, checked).run()) {
            checked.finding = {sample, *fault};
            break;
        }
    }
    return checked;
}

}  // namespace coppice::bench
