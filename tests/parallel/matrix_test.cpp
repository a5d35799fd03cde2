// Every feature with every other: see matrix/trial.hpp. ThreadSanitizer runs this file too.
// COPPICE_MATRIX="FIRST COUNT" runs other seeds, or more.
#include "matrix/trial.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <set>
#include <sstream>

namespace {

using namespace coppice;
using namespace coppice::test;

#ifdef NDEBUG
constexpr std::uint64_t usual_trials = 3000;
#else
constexpr std::uint64_t usual_trials = 1500;
#endif

TEST(Matrix, EveryResultIsAPlainRecursionsOrARightRefusal) {
    std::uint64_t first = 0;
    std::uint64_t count = usual_trials;
    if (const char* asked = std::getenv("COPPICE_MATRIX")) {
        std::istringstream(asked) >> first >> count;
    }
    Events events;
    for (std::uint64_t seed = first; seed < first + count && !HasFailure(); ++seed) {
        judge(trial_from(seed), events);
    }
    if (HasFailure() || count < usual_trials) return;
    for (const char* event : {"shared by value",
                              "shared in place",
                              "resumed by value",
                              "resumed in place",
                              "vectors",
                              "vectors, checkpoint",
                              "stopped",
                              "killed",
                              "rewound",
                              "threw",
                              "refused for memory",
                              "merged",
                              "merged in a tiny table",
                              "dominated",
                              "passes",
                              "passes, checkpoint",
                              "vectors, passes",
                              "vectors, any",
                              "vectors, best",
                              "vectors, all"}) {
        EXPECT_GT(events[event], 0) << "no trial tested this: " << event;
    }
}

TEST(Matrix, MeetsEveryPairOfChoices) {
    std::set<std::pair<std::string, std::string>> met;
    for (std::uint64_t seed = 0; seed < usual_trials; ++seed) {
        const std::vector<std::string> choices = trial_from(seed).choices;
        for (std::size_t i = 0; i < choices.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) met.emplace(choices[i], choices[j]);
        }
    }
    EXPECT_EQ(met.size(), pairs_of_choices());
}

TEST(Matrix, TwoSearchesAtOnce) {
    const auto run_from = [](std::uint64_t first, int most_threads) {
        Events events;
        for (std::uint64_t seed = first; seed < first + 150; ++seed) {
            Trial trial = trial_from(seed);
            trial.options.threads = std::min(trial.options.threads, most_threads);
            judge(trial, events);
        }
    };
    const std::jthread other(run_from, 1'000'000, 2);
    run_from(2'000'000, 8);
}

}  // namespace
