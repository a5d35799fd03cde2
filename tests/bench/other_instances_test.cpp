// Which instances a short search is timed among, and whose fault a failure among them is.
#include <coppice/base/text.hpp>
#include <coppice/bench/run/description.hpp>
#include <coppice/bench/run/measurements.hpp>
#include <coppice/bench/suite/suite.hpp>
#include <coppice/generators/built_in.hpp>

#include "fake_executor.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <fstream>

namespace coppice::bench {
namespace {

class AmongOthers : public ::testing::Test {
protected:
    AmongOthers() { add_built_in_puzzles(registry); }

    // Of the case's first instance.
    Measurement time(const std::string& keys) {
        const Plan plan = make_plan(read_suite(registry, {"[[case]]\ngoal = 'count'\n" + keys,
                                                          "suite", "suite", scratch.path()}),
                                    {}, 1);
        const Case& source = plan.suite.cases.front();
        const PlannedInstance& planned = plan.instances.front();
        executor.asked.clear();
        return Measurer(plan, executor)
            .time(planned, plan.methods[0][0], make_instance(source, planned, ""), source.settings,
                  1)
            .front();
    }

    std::vector<std::string> others_of(const std::string& keys) {
        time(keys);
        const TimeSearch search = executor.all<TimeSearch>().at(0);
        std::set<std::string> different{without_comments(search.instance)};
        for (const std::string& other : search.others) different.insert(without_comments(other));
        EXPECT_EQ(different.size(), search.others.size() + 1);
        return search.others;
    }

    // `failure` gives the number of the other that the worker fails on, or 0 for a later lap.
    Measurement time_failing(const std::function<std::optional<int>(const TimeSearch&)>& failure) {
        executor.override = [&](const Request& request) -> std::optional<Reply> {
            const auto* search = std::get_if<TimeSearch>(&request);
            const std::optional<int> subject = search ? failure(*search) : std::nullopt;
            if (!subject) return std::nullopt;
            return Failure{
                .step = {std::uint64_t(*subject), "", search->others.empty() ? "" : among_others}};
        };
        return time("kernel = 'princesses'");
    }

    Registry registry;
    test::Scratch scratch;
    FakeExecutor executor;
};

TEST_F(AmongOthers, AFamilyGivesOthersOfTheSameSize) {
    const auto others = others_of("kernel = 'princesses'\nset = {rows = 6}");
    EXPECT_GT(others.size(), 100U);
    EXPECT_THAT(others, ::testing::Each(::testing::HasSubstr("rows = 6")));
}

TEST_F(AmongOthers, TheOnlyInstanceOfItsSizeGetsItsNeighbours) {
    EXPECT_THAT(others_of("kernel = 'queens'\nset = {n = 20}"),
                ::testing::IsSupersetOf({"n = 19\n", "n = 21\n"}));
}

TEST_F(AmongOthers, AFileGetsTheOtherFilesAndThenTheFamilies) {
    std::ofstream(scratch / "a.txt") << "n = 20\n";
    std::ofstream(scratch / "b.txt") << "n = 21\n";
    const auto others = others_of("kernel = 'queens'\nfiles = '*.txt'");
    EXPECT_EQ(without_comments(others.at(0)), "n = 21\n");
    EXPECT_THAT(others, ::testing::Contains("n = 8\n"));
}

TEST_F(AmongOthers, OneThatCrashesTheStrategyIsLeftOut) {
    std::string harmful;
    const Measurement measured = time_failing([&](const TimeSearch& search) {
        if (harmful.empty()) harmful = search.others.at(4);
        return search.others.at(4) == harmful ? std::optional(5) : std::nullopt;
    });
    EXPECT_TRUE(measured.is_complete());
    EXPECT_THAT(executor.all<TimeSearch>(), ::testing::SizeIs(2));
}

TEST_F(AmongOthers, AStrategyThatCannotBearOthersIsTimedAlone) {
    for (const int subject : {0, 1}) {
        const auto fails = [&](const TimeSearch& search) {
            return search.others.empty() ? std::nullopt : std::optional(subject);
        };
        EXPECT_TRUE(time_failing(fails).is_complete());
    }
}

TEST_F(AmongOthers, ARareFailureOfTheTimedInstanceStands) {
    int asked = 0;
    const auto fails_once = [&](const TimeSearch&) {
        return ++asked == 1 ? std::optional(0) : std::nullopt;
    };
    EXPECT_EQ(time_failing(fails_once).status, RecordStatus::crash);
}

}  // namespace
}  // namespace coppice::bench
