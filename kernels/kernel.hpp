// A kernel with its types erased: all that the harness knows of it.
#pragma once

#include <coppice/base/objective.hpp>
#include <coppice/kernels/family.hpp>
#include <coppice/parallel/core/search.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace coppice {

// A solution as a list of integers, in a form that the kernel chooses and all its strategies share.
using Solution = std::vector<int>;

namespace detail {

// Why a solution is invalid, if it is.
using Fault = std::optional<std::string>;

using OnSolution = std::function<void(const Solution&)>;

inline constexpr std::string_view default_no_solution = "no solution";

// What Coppice has recognised in a problem.
struct ProblemFacts {
    std::string_view form;
    std::string_view direction;             // empty with no objective
    std::string_view passes;                // empty for one pass
    std::vector<std::string_view> members;  // the optional ones

    bool operator==(const ProblemFacts&) const = default;
};

// A strategy set up for one instance and one goal. The instance must outlive it.
class Solver {
public:
    virtual ~Solver() = default;

    virtual Search& search() = 0;
    virtual ProblemFacts facts() const = 0;

    // What `first`, `any` or `best` found, after a run whose result has solutions.
    virtual Solution solution() const = 0;
};

struct Strategy {
    std::string name;
    std::string idea;
    std::vector<Goal> goals;
    // The callback serves the goal `all`.
    std::function<std::unique_ptr<Solver>(const Instance&, Goal, OnSolution)> prepare;
    std::vector<Parameter> options = {};  // and rules, in the order of their declarations
    std::string hindrance = {};  // what keeps its problem from serving more goals, if anything does
    bool merges = false;         // so the last of its options is the rule `merge`
    std::optional<ProblemFacts> facts = {};  // unless it chooses its problem for each search

    bool offers(Goal goal) const;
};

// The inputs of a kernel's real judge: a JudgeSpec with its types erased.
struct Judge {
    std::function<bool(const Instance&)> allows;
    std::function<std::vector<Instance>(Random&)> tests;
    bool solvable = false;
};

struct Kernel {
    std::string name;
    std::string summary;
    Goal default_goal = Goal::count;
    std::type_index instance_type = typeid(void);
    std::vector<Strategy> strategies;   // the first is the baseline
    std::vector<std::size_t> defaults;  // positions in `strategies`, the preferred one first
    bool has_one_first = false;         // every strategy finds the same `first`
    bool judge_wants_first = false;     // and no other solution is a right answer to `first`
    bool has_real_objective = false;
    std::vector<Family> families;
    std::optional<Judge> judge;
    std::function<std::vector<Instance>(const Instance&)> simpler;  // may be empty

    // The text is already decoded, and `source` names it in errors. A file may hold several
    // instances. Both are empty for a kernel that has no text format.
    std::function<std::vector<Instance>(std::string_view text, const std::string& source)> read;
    std::function<std::string(const Instance&)> write;

    // What a file may hold beside plain text: bytes of any encoding in a line that `is_comment`, by
    // its first word, and a binary format that is turned into text. Either may be empty.
    std::function<bool(std::string_view)> is_comment;
    std::function<std::string(std::string bytes, const std::string& source)> binary_as_text;

    // An answer as the judge wants it, with no final line end. `read_solution` takes all that the
    // judge would, gives nothing for the `no_solution` answer, and throws for text that is not an
    // answer.
    std::string no_solution{default_no_solution};
    std::function<std::string(const Instance&, const Solution&)> write_solution;
    std::function<std::optional<Solution>(const Instance&, std::string_view)> read_solution;

    // Either is empty for a kernel that has none. The goal `best` ignores a target or a quota.
    std::function<Fault(const Instance&, Goal, const Solution&)> verify;
    std::function<ObjectiveValue(const Instance&, const Solution&)> objective;
};

// The first of `defaults` that offers the goal, or else the last strategy that does. Throws
// UserError if there is none.
const Strategy& default_strategy(const Kernel& kernel, Goal goal);

// Also knows the name "baseline". Throws UserError, with the nearest name or with the
// strategies that do offer the goal.
const Strategy& find_strategy(const Kernel& kernel, std::string_view name, Goal goal);

}  // namespace detail
}  // namespace coppice
