// One search of one instance, and its answer as text.
#pragma once

#include <coppice/bench/registry.hpp>
#include <coppice/kernels/instances.hpp>
#include <coppice/parallel/supervise/run.hpp>
#include <coppice/results/model/record.hpp>

#include <optional>
#include <string>

namespace coppice::bench {

using detail::Family, detail::Instance, detail::Kernel, detail::Recipe, detail::Strategy;
using results::Measurement, results::Method, results::RecordStatus;

const Kernel& find_kernel(const Registry& registry, std::string_view name);
Goal parse_goal(std::string_view name);
Engine parse_engine(std::string_view name);
bool parse_switch(std::string_view name);  // "on" or "off"

struct Question {
    const Kernel& kernel;
    const Instance& instance;
    Goal goal;
};

// What a search found. Putting it into words is left to `answer_text`, outside the timing.
struct Solved {
    detail::Totals result;
    std::optional<Solution> solution;
    std::optional<ObjectiveValue> objective;
    std::optional<bool> minimise;
    double set_up_seconds = 0;          // to make the problem
    bool repeats_nodes = true;          // on this engine, as the search declares
    std::optional<std::uint64_t> seed;  // if the search drew from it
    std::uint64_t digest = 0;  // for `all`: of the set of solutions, in whatever order they came
};

ObjectiveValue objective_of(const detail::Findings& findings, detail::ObjectiveCode code);

// Includes the strategy's own set-up. `on_solution` serves the goal `all`, and may be empty.
Solved solve(const Question& question, const Strategy& strategy, const Options& options,
             const detail::OnSolution& on_solution = {}, detail::Observer* observer = nullptr);

// What the judge expects, with no final line end; for `all`, the count and the digest. A search
// that was stopped has no answer, except that `best` may have a best so far.
std::optional<std::string> answer_text(const Question& question, const Solved& solved);

// Not yet timed or verified.
Measurement measurement_of(const Question& question, const Solved& solved);

// Of a method that is no outside program.
Strategy strategy_of(const Kernel& kernel, const Method& method, Goal goal);
Options options_of(const Method& method);

}  // namespace coppice::bench
