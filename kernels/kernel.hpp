// A puzzle with its types erased: all that the harness knows of it.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

// A solution as a list of integers, in a form that the puzzle chooses and all its strategies share.
using Solution = std::vector<int>;

namespace detail {

// Holds the puzzle's own instance type.
using Instance = std::any;

using OnSolution = std::function<void(const Solution&)>;

// A strategy set up for one instance and one goal. The instance must outlive it.
class Solver {
public:
    virtual ~Solver() = default;

    virtual Search& search() = 0;

    // What `first`, `any` or `best` found, after a run whose result has solutions.
    virtual Solution solution() const = 0;
};

struct Strategy {
    std::string name;
    std::string idea;
    std::vector<Goal> goals;
    // The callback serves the goal `all`.
    std::function<std::unique_ptr<Solver>(const Instance&, Goal, OnSolution)> prepare;

    bool offers(Goal goal) const;
};

struct Kernel {
    std::string name;
    std::string summary;
    Goal default_goal = Goal::count;
    std::vector<Strategy> strategies;  // the ladder; the first is the baseline
    std::vector<std::string> fastest;  // candidates for the default strategy, in order
    bool has_one_first = true;         // every strategy finds the same `first`

    // The text is already decoded, and `source` names it in errors. A file may hold several
    // instances. Both are empty for a puzzle that has no text format.
    std::function<std::vector<Instance>(std::string_view text, const std::string& source)> read;
    std::function<std::string(const Instance&)> write;

    // An answer as the judge wants it, with no final line end. `read_solution` takes all that the
    // judge would, gives nothing for the `no_solution` answer, and throws for what is no answer.
    std::string no_solution = "no solution";
    std::function<std::string(const Instance&, const Solution&)> write_solution;
    std::function<std::optional<Solution>(const Instance&, std::string_view)> read_solution;

    // The rule that a solution breaks, if any; `best` lifts a target or a quota. Then its
    // objective. Either is empty for a puzzle that has none.
    std::function<std::optional<std::string>(const Instance&, Goal, const Solution&)> verify;
    std::function<std::int64_t(const Instance&, const Solution&)> objective;
};

// The first of `fastest` that offers the goal, or else the last rung that does. Throws
// std::invalid_argument if there is none.
const Strategy& default_strategy(const Kernel& kernel, Goal goal);

// Also knows the name "baseline". Throws std::invalid_argument, with the nearest name or with the
// strategies that do offer the goal.
const Strategy& find_strategy(const Kernel& kernel, std::string_view name, Goal goal);

}  // namespace detail
}  // namespace coppice
