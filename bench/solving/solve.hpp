// One search of one instance, and its answer as text.
#pragma once

#include <coppice/bench/solving/instances.hpp>
#include <coppice/results/record.hpp>

#include <optional>
#include <string>

namespace coppice::bench {

struct Question {
    const Kernel& kernel;
    const Instance& instance;
    Goal goal;
};

// What a search found. Putting it into words is left to `answer_text`, outside the timing.
struct Outcome {
    Result result;
    std::optional<Solution> solution;
    std::optional<std::int64_t> objective;
    std::uint64_t digest = 0;  // for `all`: of the set of solutions, in whatever order they came
};

// Includes the strategy's own set-up. `on_solution` serves the goal `all`, and may be empty.
Outcome solve(const Question& question, const Strategy& strategy, const Options& options,
              const OnSolution& on_solution = {}, Observer* observer = nullptr);

// What the judge expects, with no final line end; for `all`, the count and the digest. A search
// that was stopped has no answer, except that `best` may have a best so far.
std::optional<std::string> answer_text(const Question& question, const Outcome& outcome);

// The engine, threads and depth of a method whose engine is one of ours.
Options options_of(const results::Method& method);

// "walk-sums, steal, 2 threads"
std::string describe(const results::Method& method);

bool uses_depth(Engine engine);

}  // namespace coppice::bench
