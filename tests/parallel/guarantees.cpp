#include "guarantees.hpp"

#include <coppice/parallel/cluster.hpp>
#include <coppice/parallel/detail/typed_search.hpp>

#include <gmock/gmock.h>

#include <atomic>
#include <cstdio>

namespace coppice::test {
namespace {

using detail::TypedSearch;

const TreeNode& node_of(const TreeNode& node) { return node; }
const TreeNode& node_of(const auto& state) { return *state.at; }

template <class Tree, template <class> class GoalPolicy>
TreeNode found_by(TypedSearch<Tree, GoalPolicy>& search) {
    return detail::answer_in<Tree>(search.findings().solution.value());
}

template <class Tree>
Result check_count(const Tree& tree, const Truth& truth, const Runner& runner) {
    TypedSearch<Tree, detail::CountGoal> search(tree, Goal::count);
    const Result result = runner.run(search);
    EXPECT_EQ(result.status, Status::complete);
    EXPECT_EQ(result.nodes, truth.nodes);
    EXPECT_EQ(result.solutions, truth.solutions.size());
    return result;
}

template <class Tree>
void check_hit(const Tree& tree, Goal goal, const Truth& truth, const Runner& runner) {
    TypedSearch<Tree, detail::HitGoal> search(tree, goal);
    const Result result = runner.run(search);
    EXPECT_EQ(result.status, Status::complete);
    ASSERT_EQ(result.solutions, truth.solutions.empty() ? 0 : 1);
    if (truth.solutions.empty()) {
        EXPECT_EQ(result.nodes, truth.nodes);
    } else if (goal == Goal::first) {
        EXPECT_EQ(found_by(search), truth.solutions.front());
    } else {
        EXPECT_THAT(truth.solutions, testing::Contains(found_by(search)));
    }
}

template <class Tree>
void check_best(const Tree& tree, const Truth& truth, const Runner& runner) {
    TypedSearch<Tree, detail::BestGoal> search(tree, Goal::best);
    const Result result = runner.run(search);
    EXPECT_EQ(result.status, Status::complete);
    EXPECT_EQ(search.objective(), truth.best);
    ASSERT_EQ(result.solutions, truth.best ? 1 : 0);
    if (!truth.best) return;
    EXPECT_EQ(found_by(search).gain, truth.best);
    EXPECT_THAT(truth.solutions, testing::Contains(found_by(search)));
}

template <class Tree>
void check_all(const Tree& tree, Truth truth, const Runner& runner) {
    TypedSearch<Tree, detail::AllGoal> search(tree, Goal::all);
    std::vector<TreeNode> heard;
    std::atomic<int> callers = 0;
    search.findings().on_solution = [&](const typename Tree::Node& node) {
        EXPECT_EQ(callers.fetch_add(1, std::memory_order_relaxed), 0);
        heard.push_back(node_of(node));
        callers.fetch_sub(1, std::memory_order_relaxed);
    };
    EXPECT_EQ(runner.run(search).solutions, truth.solutions.size());
    if (!runner.hears_solutions) truth.solutions.clear();
    std::sort(heard.begin(), heard.end());
    std::sort(truth.solutions.begin(), truth.solutions.end());
    EXPECT_EQ(heard, truth.solutions);
}

template <class Tree>
Result check_goals(const Tree& tree, const Truth& truth, const Runner& runner) {
    check_hit(tree, Goal::first, truth, runner);
    check_hit(tree, Goal::any, truth, runner);
    check_best(tree, truth, runner);
    check_all(tree, truth, runner);
    return check_count(tree, truth, runner);
}

template <class Tree>
void check_error(const Tree& tree, const Truth& truth, const Runner& runner) {
    TypedSearch<Tree, detail::CountGoal> count(tree, Goal::count);
    EXPECT_THROW(runner.run(count), std::runtime_error);
    if (!truth.solutions.empty()) return check_hit(tree, Goal::first, truth, runner);
    TypedSearch<Tree, detail::HitGoal> first(tree, Goal::first);
    try {
        runner.run(first);
        ADD_FAILURE() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
        EXPECT_THAT(error.what(), testing::EndsWith(*truth.error));
    }
}

template <class Tree>
void check_limit(const Tree& tree, const Truth& truth, const Runner& runner) {
    TypedSearch<Tree, detail::CountGoal> count(tree, Goal::count);
    const Result counted = runner.run(count);
    EXPECT_EQ(counted.status == Status::complete, counted.nodes == truth.nodes);
    EXPECT_LE(counted.solutions, truth.solutions.size());

    TypedSearch<Tree, detail::HitGoal> first(tree, Goal::first);
    const Result found = runner.run(first);
    ASSERT_EQ(found.solutions, found.status == Status::complete && !truth.solutions.empty());
    if (found.solutions > 0) {
        EXPECT_EQ(found_by(first), truth.solutions.front());
    }
}

template <class Tree>
Result check_every_form(const Tree& tree, const Runner& runner) {
    const Truth truth = truth_of(tree);
    const Result by_value = check_goals(tree, truth, runner);
    {
        SCOPED_TRACE("by masks");
        check_goals(MaskTree<Tree>{tree}, truth, runner);
    }
    SCOPED_TRACE("in place");
    Result in_place = check_goals(InPlaceTree<Tree>{tree}, truth, runner);
    return runner.reports_in_place ? in_place : by_value;
}

}  // namespace

Runner with_many_stops(Options options, std::uint64_t seed) {
    const bool has_file = options.cluster == nullptr || options.cluster->rank() == 0;
    if (seed % 2 == 0) options.on_progress = [](const SearchProgress&) {};
    options.progress_every = std::chrono::milliseconds(1);
    const auto run = [=](detail::Search& search) mutable {
        if (has_file) std::remove(options.checkpoint.c_str());
        for (std::uint64_t draw = mix(seed);; draw = mix(draw)) {
            if (!options.cluster) options.engine = draw % 3 ? Engine::steal : Engine::sequential;
            options.threads = static_cast<int>(1 + mix(draw + 1) % 3);
            options.node_limit = 1 + mix(draw + 2) % 1500;
            options.checkpoint_every = std::chrono::microseconds(1 + mix(draw + 3) % 5000);
            const Result result = detail::run(search, options);
            // The file of a search that has ended still gives its answer.
            if (result.status == Status::complete) {
                return seed % 3 == 0 ? detail::run(search, options) : result;
            }
        }
    };
    return {run, has_file};
}

Result check_every_goal(const Shape& shape, const Runner& runner) {
    SCOPED_TRACE("seed " + std::to_string(shape.seed));
    if (mix(shape.seed + 3) % 2 == 0) return check_every_form(PlainTree{shape}, runner);
    return check_every_form(RandomTree<true, true>{shape}, runner);
}

void check_errors(Shape shape, const Runner& runner) {
    SCOPED_TRACE("seed " + std::to_string(shape.seed));
    shape.nodes_per_error = shape.nodes_per_solution / 2 + 1;
    const PlainTree tree{shape};
    const Truth truth = truth_of(tree);
    if (!truth.error) return;
    check_error(tree, truth, runner);
    SCOPED_TRACE("in place");
    check_error(InPlaceTree<PlainTree>{tree}, truth, runner);
}

void check_limited(const Shape& shape, const Runner& runner) {
    SCOPED_TRACE("seed " + std::to_string(shape.seed));
    const PlainTree tree{shape};
    check_limit(tree, truth_of(tree), runner);
    {
        SCOPED_TRACE("by masks");
        check_limit(MaskTree<PlainTree>{tree}, truth_of(tree), runner);
    }
    SCOPED_TRACE("in place");
    check_limit(InPlaceTree<PlainTree>{tree}, truth_of(tree), runner);
}

}  // namespace coppice::test
