// Reports on a running search, and the initial bound, which estimates of `best` rest on.
#include <coppice/parallel/analysis/estimate.hpp>
#include <coppice/parallel/search.hpp>

#include "problems.hpp"
#include "random_tree.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace {

using namespace coppice;
using namespace coppice::test;
using namespace std::chrono_literals;

// The first report that has a forecast, or else the twentieth.
template <class Tree>
SearchProgress report_on(const Tree& tree, Options options) {
    std::stop_source stop;
    SearchProgress kept;
    int reports = 0;
    options.stop = stop.get_token();
    options.progress_every = 5ms;
    options.forecast = true;
    options.on_progress = [&](const SearchProgress& progress) {
        if (stop.stop_requested()) return;
        kept = progress;
        if (progress.forecast || ++reports == 20) stop.request_stop();
    };
    count_solutions(tree, options);
    return kept;
}

TEST(Progress, TheShareIsOfTheTreesTrueSize) {
    const double size = (std::pow(300, 5) - 1) / 299;
    for (const Engine engine : {Engine::sequential, Engine::steal}) {
        const SearchProgress progress = report_on(FullTree{4, 300}, {.engine = engine});
        ASSERT_TRUE(progress.forecast);
        const SearchProgress::Forecast& forecast = *progress.forecast;
        EXPECT_NEAR(std::log(progress.nodes / forecast.share_done / size), 0, std::log(2));
        EXPECT_FALSE(forecast.may_end_sooner);
    }
}

// The nodes sleep, so that their time depends little on the machine. The margin is for the rest.
TEST(Progress, TheTimeLeftIsCloseToTheTimeThatTheSearchThenTakes) {
    using Clock = std::chrono::steady_clock;
    const FullTree tree{4, 12, [](int depth) {
                            if (depth == 4) std::this_thread::sleep_for(20us);
                        }};
    std::vector<std::pair<Clock::time_point, double>> forecasts;
    const auto note = [&](const SearchProgress& progress) {
        if (progress.forecast)
            forecasts.emplace_back(Clock::now(), progress.forecast->seconds_left);
    };
    count_solutions(tree, {.engine = Engine::sequential,
                           .on_progress = note,
                           .progress_every = 100ms,
                           .forecast = true});
    ASSERT_FALSE(forecasts.empty());
    const auto [then, said] = forecasts[forecasts.size() / 2];
    const std::chrono::duration<double> took = Clock::now() - then;
    EXPECT_NEAR(std::log(said / took.count()), 0, std::log(5));
}

// A chain of wide levels. Each has one child that leads on, which a probe is unlikely to pick.
struct Lopsided {
    struct Node {
        int depth;
        bool leads_on;
    };
    Node root() const { return {0, true}; }
    bool is_solution(const Node& /*node*/) const { return false; }
    void expand(const Node& node, auto&& child) const {
        if (!node.leads_on) return;
        for (int i = 50'000; i-- > 0;) child(Node{node.depth + 1, i == 0});
    }
};

TEST(Progress, ProbesThatTheSearchHasProvedWrongCannotTell) {
    std::stop_source stop;
    int reports = 0;
    const auto note = [&](const SearchProgress& progress) {
        if (progress.nodes < 5'000'000) return;
        EXPECT_FALSE(progress.forecast);
        if (++reports == 10) stop.request_stop();
    };
    count_solutions(Lopsided{}, {.engine = Engine::sequential,
                                 .stop = stop.get_token(),
                                 .on_progress = note,
                                 .progress_every = 20ms,
                                 .forecast = true});
}

TEST(Progress, WatchingEntersNoExtraNode) {
    std::atomic<std::uint64_t> entered = 0;
    int reports = 0;
    const auto note = [&](const SearchProgress& progress) { reports += !progress.forecast; };
    const Result result = count_solutions(FullTree{17, 2, [&](int) { ++entered; }},
                                          {.on_progress = note, .progress_every = 10us});
    EXPECT_GT(reports, 0);
    EXPECT_EQ(entered, result.nodes);
}

TEST(Progress, AnEngineThatCannotPauseCannotTell) {
    const SearchProgress progress = report_on(endless_tree(), {.engine = Engine::static_split});
    EXPECT_GT(progress.nodes, 0);
    EXPECT_FALSE(progress.forecast);
}

TEST(Progress, WhatTheCallbackThrowsEndsTheSearch) {
    const auto refuse = [](const SearchProgress&) { throw std::range_error("enough"); };
    EXPECT_THROW(count_solutions(endless_tree(), {.on_progress = refuse, .progress_every = 1ms}),
                 std::range_error);
}

TEST(InitialBound, BestFindsOnlyWhatBeatsIt) {
    const auto check = [](const auto& problem, int best, int worse) {
        const auto found = find_best(problem, {.initial_bound = worse});
        EXPECT_EQ(found.objective, best);
        const auto none = find_best(problem, {.initial_bound = best});
        EXPECT_EQ(none.status, Status::complete);
        EXPECT_FALSE(none.solution || none.objective);
    };
    const Shape shape{.seed = 2, .height = 9, .most_children = 4, .nodes_per_solution = 20};
    const PlainTree most{shape};
    const ContraryTree least{shape};
    check(most, *truth_of(most).best, *truth_of(most).best - 1);
    check(InPlaceTree<ContraryTree>{least}, *truth_of(least).best, *truth_of(least).best + 1);
}

TEST(InitialBound, AnEstimateOfBestIsOfTheProofThatNothingBeatsIt) {
    const PlainTree tree{{.seed = 2, .height = 9, .most_children = 4, .nodes_per_solution = 20}};
    const Options options{.engine = Engine::sequential, .initial_bound = truth_of(tree).best};
    detail::SearchOf<PlainTree, detail::BestGoal> search(tree, Goal::best);
    EXPECT_EQ(estimate(search, 1, 10s, options).nodes.value, find_best(tree, options).nodes);
    EXPECT_THROW(estimate(search, 1, 10s), std::invalid_argument);
}

}  // namespace
