// Every engine against a plain recursion. ThreadSanitizer runs this file too.
#include <coppice/parallel/engines/run.hpp>
#include <coppice/parallel/runtime/observer.hpp>

#include "guarantees.hpp"
#include "problems.hpp"
#include "scratch.hpp"

#include <gtest/gtest.h>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

#ifdef NDEBUG
constexpr std::uint64_t trials = 2000;
#else
constexpr std::uint64_t trials = 400;
#endif

// Slices of at most three nodes, and no time alone, so that even a small tree is split all over.
// A count by masks goes straight to the vector walker.
Runner with_tiny_slices(const Options& options, std::uint64_t seed) {
    const detail::Tuning tuning{.largest_slice = static_cast<detail::Fuel>(1 + seed % 3),
                                .alone = 0s,
                                .slices_per_turn = static_cast<int>(1 + seed % 5)};
    const detail::VectorPlan vectors{
        mix(seed + 10) % 2 == 0 ? detail::best_vector_path() : detail::VectorPath::portable,
        options.engine == Engine::sequential ? options.node_limit : std::nullopt, true};
    return {[=](detail::Search& search) {
        search.plan_vectors(vectors);
        return detail::run_locally(search, options, nullptr, tuning);
    }};
}

// Every other trial is of `steal`. Threads change seldom, since each change makes a new arena.
Options options_for(std::uint64_t seed) {
    constexpr std::array threads = {1, 2, 3, 8, 16};
    return {
        .engine = seed % 2 == 0 ? local_engines[mix(seed) % local_engines.size()] : Engine::steal,
        .threads = threads[seed / 40 % threads.size()],
        .depth = static_cast<int>(mix(seed + 7) % 7)};
}

Shape shape_for(std::uint64_t seed) {
    Shape shape = shape_from(seed);
    if (seed % 21 == 0) shape.nap = 1us;
    return shape;
}

TEST(Agreement, EveryGoalWithTinySlices) {
    std::array<std::uint64_t, 2> shared{};  // by value, and in place
    for (std::uint64_t seed = 0; seed < trials && !HasFailure(); ++seed) {
        Runner runner = with_tiny_slices(options_for(seed), seed);
        runner.reports_in_place = mix(seed + 9) % 2 == 0;
        if (check_every_goal(shape_for(seed), runner).threads_used > 1)
            ++shared[runner.reports_in_place];
    }
    EXPECT_GT(std::ranges::min(shared), trials / 200)
        << "too few trials ran on several threads to prove anything";
}

TEST(Agreement, TheLeftmostOfAHitAndAnErrorDecides) {
    for (std::uint64_t seed = 0; seed < trials && !HasFailure(); ++seed) {
        check_errors(shape_for(seed), with_tiny_slices(options_for(seed), seed));
    }
}

TEST(Agreement, ALimitNeverGivesAWrongAnswer) {
    for (std::uint64_t seed = 0; seed < trials && !HasFailure(); ++seed) {
        Options options = options_for(seed);
        options.node_limit = mix(seed + 8) % 300;
        check_limited(shape_for(seed), with_tiny_slices(options, seed));
    }
}

TEST(Agreement, ASearchGoesOnFromItsCheckpointToTheSameEnd) {
    const Scratch folder;
    for (std::uint64_t seed = 0; seed < trials / 40 && !HasFailure(); ++seed) {
        const Runner runner = with_many_stops({.checkpoint = folder / "search"}, seed);
        check_every_goal(shape_for(seed), runner);
        check_errors(shape_for(seed), runner);
    }
}

TEST(Agreement, ForecastsChangeNoAnswer) {
    for (std::uint64_t seed = 0; seed < trials / 100 && !HasFailure(); ++seed) {
        Options options = options_for(seed);
        options.on_progress = [](const SearchProgress&) {};
        options.progress_every = 200us;
        check_every_goal(shape_for(seed), {[&](auto& search) { return run(search, options); }});
    }
}

TEST(Agreement, TwoSearchesAtOnce) {
    const auto search = [](int threads) {
        for (std::uint64_t seed = 0; seed < 50; ++seed) {
            check_every_goal(shape_for(seed), with_tiny_slices({.threads = threads}, seed));
        }
    };
    const std::jthread other(search, 2);
    search(3);
}

TEST(Agreement, TheObserverSeesEveryNodeAndEachHandOver) {
    const FullTree tree{7, 2, naps_awaiting(2, 100us)};
    detail::TypedSearch<FullTree, detail::CountGoal> search(tree, Goal::count);
    detail::Observer observer;
    observer.record_spans = true;
    const Result result = detail::run(search, {.threads = 2}, &observer);

    EXPECT_EQ(observer.nodes, 255);
    EXPECT_EQ(result.threads_used, 2);
    std::array<double, 2> busy_until{};
    std::uint64_t hand_overs = 0;
    for (const detail::Span& span : observer.spans) {
        EXPECT_LE(busy_until.at(span.worker), span.start);
        EXPECT_LE(span.start, span.end);
        busy_until.at(span.worker) = span.end;
        if (span.from == 1 - span.worker) ++hand_overs;
    }
    EXPECT_GE(hand_overs, 1);
    EXPECT_LT(hand_overs, result.tasks);
}

}  // namespace
