#include <coppice/bench/checking/check.hpp>
#include <coppice/bench/running/process.hpp>
#include <coppice/bench/solving/judge.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>

namespace coppice::bench {
namespace {

using Fault = std::optional<std::string>;

// Sequential comes first, as the others are held to it.
std::vector<results::Method> methods_for(const Strategy& strategy) {
    return {{strategy.name, name_of(Engine::sequential), 1},
            {strategy.name, name_of(Engine::steal), 2},
            {strategy.name, name_of(Engine::cutoff), 2, 2},
            {strategy.name, name_of(Engine::static_split), 2, 2}};
}

// One instance under examination. The first answer to each goal becomes the reference for the rest.
class Examination {
public:
    Examination(const Entry& entry, const Sample& sample, const Sampling& sampling, Checked& tally)
        : kernel_(entry.kernel),
          instance_(read_instance(entry, sample.text, "the generated instance")),
          solvable_(sample.recipe.family->solvable),
          sampling_(sampling),
          tally_(tally) {}

    Fault run() {
        for (const Goal goal : {Goal::count, Goal::all, Goal::first, Goal::any, Goal::best}) {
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
        for (const results::Method& method : methods_for(strategy)) {
            if (const Fault fault = search(strategy, goal, method)) {
                return fmt::format("goal {} by {}: {}", name_of(goal), describe(method), *fault);
            }
            if (!sequential_) break;
        }
        return std::nullopt;
    }

    Fault search(const Strategy& strategy, Goal goal, const results::Method& method) {
        const Question question{kernel_, instance_, goal};
        Options options = options_of(method);
        options.time_limit = sampling_.time_limit;
        options.stop = sampling_.stop;
        Fault fault;
        Outcome outcome;
        try {
            // The digest holds every later search to the solutions verified in the first.
            outcome = solve(question, strategy, options, [&](const Solution& solution) {
                if (!fault && !reference_) fault = fault_of(question, solution);
            });
        } catch (const std::exception& error) {
            return std::string("it threw: ") + error.what();
        }
        if (sampling_.stop.stop_requested()) throw Interrupted();
        ++tally_.searches;
        if (fault) return fault;
        if (outcome.result.status == Status::complete)
            return judge_outcome(question, strategy, outcome);
        ++tally_.unfinished;
        return std::nullopt;
    }

    Fault judge_outcome(const Question& question, const Strategy& strategy,
                        const Outcome& outcome) {
        const std::string answer = *answer_text(question, outcome);
        const Evidence evidence{solvable_, reference_ ? &*reference_ : nullptr};
        if (Fault fault = judge(question, answer, evidence).fault) return fault;
        if (Fault fault = against_count(question.goal, outcome.result.solutions)) return fault;
        if (sequential_) return against_sequential(question.goal, outcome);
        sequential_ = outcome;
        if (!reference_) {
            reference_ = {strategy.name, results::Status::complete, outcome.result.solutions,
                          answer, outcome.objective};
            if (question.goal == Goal::count) count_ = outcome.result.solutions;
        }
        return std::nullopt;
    }

    Fault against_count(Goal goal, std::uint64_t solutions) const {
        if (!count_ || goal == Goal::best) return std::nullopt;
        const bool finds_one = goal == Goal::first || goal == Goal::any;
        if (solutions == (finds_one ? std::min<std::uint64_t>(*count_, 1) : *count_))
            return std::nullopt;
        return fmt::format("it finds {} solutions, but count gives {}", solutions, *count_);
    }

    Fault against_sequential(Goal goal, const Outcome& outcome) const {
        if (goal == Goal::count && outcome.result.nodes != sequential_->result.nodes) {
            return fmt::format("it enters {} nodes, but on sequential {}", outcome.result.nodes,
                               sequential_->result.nodes);
        }
        if (goal == Goal::first && outcome.solution != sequential_->solution) {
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
    std::optional<Outcome> sequential_;            // of the current goal and strategy
};

}  // namespace

Checked check_strategies(const Entry& entry, const Sampling& sampling) {
    Checked checked;
    for (const Sample& sample : samples_of(entry, sampling)) {
        ++checked.instances;
        if (const Fault fault = Examination(entry, sample, sampling, checked).run()) {
            checked.finding = {sample, *fault};
            break;
        }
    }
    return checked;
}

}  // namespace coppice::bench
