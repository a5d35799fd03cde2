// The test matrix. A trial takes one choice on every axis, by its seed. Its result must equal a
// plain recursion's, or be a refusal with the right reason.
//
// To add an axis, add a row in axes.cpp. If it changes what is right, say how in judge.cpp.
#pragma once

#include <coppice/parallel/supervise/run.hpp>

#include "../random_tree.hpp"

#include <functional>
#include <map>

namespace coppice::test {

enum class Form { by_value, by_masks, in_place };

// With a checkpoint, a search is resumed until it is complete.
enum class Stops { never, at_a_node_limit, at_a_time_limit, by_kills };

struct Trial {
    std::uint64_t seed = 0;
    Shape shape;
    Form form = Form::by_value;
    bool is_contrary = false;
    Goal goal = Goal::count;
    Options options;
    detail::Tuning tuning;
    Stops stops = Stops::never;
    bool has_checkpoint = false;
    bool has_key = false;
    bool allows_any_order = false;
    std::optional<detail::Schedule> passes;
    std::vector<std::string> choices;  // each as "axis=choice"

    // A number below `bound`, and another for each purpose.
    std::uint64_t draw(std::uint64_t purpose, std::uint64_t bound) const {
        return mix(mix(seed) + purpose) % bound;
    }
};

Trial trial_from(std::uint64_t seed);

// The pairs of choices, on different axes, that a run of the matrix can meet.
std::size_t pairs_of_choices();

// One search of a new problem.
struct Outcome {
    Result result;
    std::optional<TreeNode> solution;
    std::optional<std::int64_t> objective;
};
Outcome search(const Trial& trial, const std::function<void(const TreeNode&)>& on_solution);

// How often each thing that the matrix is meant to test really happened.
using Events = std::map<std::string, int>;

// Runs the trial, and fails the test if it ends wrongly. No failure ends it early, so MPI ranks
// stay in step.
void judge(const Trial& trial, Events& events);

}  // namespace coppice::test
