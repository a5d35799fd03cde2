#include <coppice/results/compare.hpp>
#include <coppice/results/tables/text.hpp>
#include <coppice/results/units.hpp>
#include <coppice/results/warnings.hpp>

#include "synthetic.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace coppice::results::synthetic {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

json comparisons(const Results& run, std::optional<Axis> by = {},
                 const std::optional<std::string>& baseline = {}) {
    return json::parse(compare(run, {by, baseline, Format::json})).at("comparisons");
}

std::vector<std::string> pairings(const json& list) {
    std::vector<std::string> names;
    for (const json& one : list) {
        names.push_back(one["candidate"].get<std::string>() + " v " +
                        one["baseline"].get<std::string>());
    }
    return names;
}

// With its line breaks undone.
std::string prose(const std::string& text) {
    std::istringstream words(text);
    std::string result;
    for (std::string word; words >> word;) result += word + ' ';
    return result;
}

Results two_by_three() {
    Results run = empty_run();
    add(run, sequential("plain"), around(8, 6));
    add(run, steal("plain", 1), around(8, 6, 1));
    add(run, steal("plain", 2), around(5, 6));
    add(run, sequential("smart"), around(2, 6, 3));
    for (std::size_t i = 18; i < 24; ++i) run.records[i].nodes = 125;
    return run;
}

TEST(Units, AreReadable) {
    EXPECT_EQ(format_seconds(3.04e-7), "304 ns");
    EXPECT_EQ(format_seconds(0.9996e-3), "1.00 ms");
    EXPECT_EQ(format_seconds(1.234e-5), "12.3 µs");
    EXPECT_EQ(format_seconds(150), "2.50 min");
    EXPECT_EQ(format_seconds(3 * 86400), "3.00 days");
    EXPECT_EQ(format_seconds(3.15576e19), "1.00e12 years");
    EXPECT_EQ(format_count(2057), "2057");
    EXPECT_EQ(format_count(4'674'890), "4.67 M");
    EXPECT_EQ(format_count(999'700), "1.00 M");
    EXPECT_EQ(format_count(2.5e30), "2.50e30");
    EXPECT_EQ(format_bytes(3ULL << 29), "1.50 GiB");
    EXPECT_EQ(display_width("가지 µs"), 7);
}

TEST(Compare, JsonHasThePromisedFields) {
    const json one = comparisons(two_by_three()).at(0);
    EXPECT_EQ(one["case"], "case");
    EXPECT_EQ(one["engine"], "sequential");
    EXPECT_EQ(one["pairs"], 6);
    EXPECT_EQ(one["censored"], 0);
    EXPECT_EQ(one["speedup_bound"], "exact");
    EXPECT_EQ(one["verdict"], "faster");
    EXPECT_NEAR(one["speedup"].get<double>(), 4, 0.05);
    EXPECT_NEAR(one["total_speedup"].get<double>(), 4, 0.05);
    EXPECT_NEAR(one["node_ratio"].get<double>(), 8, 1e-9);
    EXPECT_LT(one["speedup_interval"][0], one["speedup"]);
    EXPECT_GT(one["speedup_interval"][1], one["speedup"]);
}

TEST(Compare, PairsAlongEachAxis) {
    Results run = two_by_three();
    add(run, {"plain", "cutoff", 2, 4}, around(6, 6));
    add(run, {"plain", "mpi", 2, {}, 2}, around(4, 6));
    add(run, {"mine", "program"}, around(1, 6));
    EXPECT_THAT(pairings(comparisons(run)), ElementsAre("smart v plain", "mine v plain"));
    EXPECT_THAT(pairings(comparisons(run, {}, "mine")),
                ElementsAre("plain v mine", "smart v mine"));
    EXPECT_THAT(pairings(comparisons(run, Axis::engine)),
                ElementsAre("steal v sequential", "steal v sequential", "cutoff v sequential",
                            "mpi v sequential"));
    EXPECT_THAT(pairings(comparisons(run, {}, "cutoff")),
                ElementsAre("sequential v cutoff", "steal v cutoff"));
    EXPECT_EQ(pairings(comparisons(run, Axis::threads)).at(1), "2 v sequential");
    EXPECT_NEAR(comparisons(run, Axis::threads)[3]["efficiency"].get<double>(), 0.5, 1e-9);
    EXPECT_THAT(prose(compare(run, {})),
                AllOf(HasSubstr("cutoff depth 4 2 6/6"), HasSubstr("mpi, 2 ranks 2 6/6"),
                      HasSubstr("includes starting its process")));
    EXPECT_THAT(refusal([&] { comparisons(run, Axis::strategy, "smrt"); }),
                HasSubstr("choose from mine, plain, smart"));
}

TEST(Compare, FallsBackToTheAxisThatVaries) {
    Results run = empty_run();
    add(run, steal("plain", 1), around(8, 6));
    add(run, steal("plain", 4), around(2, 6));
    EXPECT_THAT(pairings(comparisons(run)), ElementsAre("4 v 1"));
}

TEST(Compare, ASweepHasOneComparisonAPointInNumericOrder) {
    std::vector<int> sizes;
    for (const json& one : comparisons(rich_run("case", {"a", "b"}))) {
        if (one["engine"] == "sequential") sizes.push_back(one["parameters"]["n"]);
    }
    EXPECT_THAT(sizes, ElementsAre(9, 10, 11));
}

TEST(Compare, SaysWhoWonWhyAndWhatThreadsBought) {
    EXPECT_THAT(
        prose(compare(two_by_three(), {})),
        AllOf(HasSubstr(
                  "smart wins: 4.00× as fast as plain, with 8.0× fewer nodes, each 2.0× dearer."),
              HasSubstr("steal on 2 threads is 1.60× as fast as sequential.")));
    Results tie = two_by_three();
    add(tie, sequential("twin"), around(2, 6, 4));
    EXPECT_THAT(prose(compare(tie, {})), HasSubstr("leads, though not clearly ahead of"));
}

TEST(Compare, ShowsFewerDigitsUnderNoise) {
    Results run = empty_run();
    add(run, sequential("plain"), {10, 10, 10, 10});
    add(run, sequential("other"), {2, 3, 4, 5});
    EXPECT_THAT(compare(run, {}), HasSubstr(" 3.0× "));
}

TEST(Compare, MakesSenseOfThinRuns) {
    Results stopped = empty_run();
    EXPECT_THAT(compare(stopped, {}), HasSubstr("Nothing has been measured yet."));
    EXPECT_THAT(compare(stopped, {.format = Format::csv}), HasSubstr("case,parameters,baseline,"));
    add(stopped, sequential("plain"), {time_limit, time_limit});
    EXPECT_THAT(compare(stopped, {}), HasSubstr("only plain was run, and it solved 0 of 2"));
    add(stopped, sequential("other"), {time_limit, time_limit});
    EXPECT_THAT(compare(stopped, {}), AllOf(HasSubstr("0/2"), HasSubstr("≥1.7 min"),
                                            HasSubstr("Every search stopped at a limit")));
    EXPECT_TRUE(comparisons(stopped)[0]["speedup"].is_null());

    Results single = empty_run();
    for (const int round : {1, 2, 3}) {
        add(single, sequential("plain"), around(2, 1, round), round);
        add(single, sequential("other"), {1}, round);
    }
    EXPECT_THAT(prose(compare(single, {})), HasSubstr("holds for that instance only"));

    Results half = two_by_three();
    half.manifest.shards[0].planned = 24;
    half.records.resize(21);
    EXPECT_EQ(comparisons(half)[0]["pairs"], 3);
    EXPECT_THAT(prose(compare(half, {})), HasSubstr("unfinished: 3 of 24"));
}

TEST(Compare, TextFitsAHundredColumnsAndKeepsNamesAsTyped) {
    std::vector<std::string> names = awkward_names;
    names.emplace_back(130, 'x');
    names.emplace_back("red\x1b[31m");
    const Results run = rich_run(awkward_names[4], names);
    for (const std::string& text :
         {compare(run, {}), compare(run, {Axis::strategy}), compare(run, {Axis::engine}),
          compare_runs(run, run, Format::text, 0.05).output}) {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);)
            EXPECT_LE(display_width(line), 100) << line;
        for (const std::string& name : awkward_names) EXPECT_THAT(text, HasSubstr(name));
        EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    }
    EXPECT_EQ(comparisons(run)[1]["candidate"], awkward_names[2]);
    EXPECT_THAT(compare(run, {.format = Format::markdown}),
                AllOf(Not(HasSubstr("<script")), HasSubstr("\\`touch ran\\`"), HasSubstr("%s \\| "),
                      HasSubstr("snake_case_x")));
    EXPECT_THAT(compare(run, {.format = Format::csv}),
                AllOf(HasSubstr(R"("it's ""quoted""")"), HasSubstr(R"("'=1+1,)")));
}

Results run_at(double seconds, double calibration, int phase) {
    Results run = empty_run();
    add(run, sequential("plain"), around(seconds, 10, phase));
    run.calibration.assign(5, {.seconds = calibration});
    return run;
}

TEST(OldAndNew, FailsOnlyOnEvidence) {
    const auto is_slower = [](double seconds, double calibration, std::optional<double> tolerance) {
        return compare_runs(run_at(1, 1, 0), run_at(seconds, calibration, 1), Format::text,
                            tolerance)
            .slower;
    };
    EXPECT_TRUE(is_slower(1.2, 1, 0.05));
    EXPECT_FALSE(is_slower(1.2, 1, std::nullopt));
    EXPECT_FALSE(is_slower(1.06, 1, 0.05));  // past the tolerance, but within the noise of it
    EXPECT_FALSE(is_slower(0.5, 1, 0.05));
    EXPECT_FALSE(is_slower(1.2, 1.2, 0.05));  // the whole machine was slower
    EXPECT_TRUE(is_slower(2, 1.2, 0.05));
}

TEST(OldAndNew, ANewCrashIsARegression) {
    Results broken = run_at(0.5, 1, 1);
    broken.records[0].status = Status::crash;
    const Regression regression = compare_runs(run_at(1, 1, 0), broken, Format::text, 0.05);
    EXPECT_TRUE(regression.slower);
    EXPECT_THAT(regression.output, HasSubstr("now crashes"));
}

TEST(OldAndNew, ReportsExactNodeCountsApartAndWarnsOfAnotherMachine) {
    Results before = run_at(1, 1, 0);
    add(before, steal("plain", 2), {1});
    before.records.back().goal = "first";
    Results after = before;
    after.records[3].nodes = 1001;
    after.records.back().nodes = 5;  // chance, in a parallel search that ends early
    after.manifest.shards[0].machine.cpu = "Other CPU";
    const json result = json::parse(compare_runs(before, after, Format::json, {}).output);
    ASSERT_EQ(result["node_changes"].size(), 1);
    EXPECT_EQ(result["node_changes"][0]["new_nodes"], 1001);
    EXPECT_EQ(result["comparisons"][0]["verdict"], "unclear");
    EXPECT_THAT(prose(compare_runs(before, after, Format::text, {}).output),
                AllOf(HasSubstr("plain on i3 1 1000 1001"), HasSubstr("The machines differ")));
    EXPECT_THAT(refusal([&] { compare_runs(before, empty_run(), Format::text, {}); }),
                HasSubstr("no measurement in common"));
}

TEST(Warnings, NameEachReasonForDoubtAndNoOther) {
    const auto after = [](const std::function<void(Results&)>& change) {
        Results run = two_by_three();
        run.calibration.assign(9, {.seconds = 1, .other_load = 0.02});
        change(run);
        return warnings(run);
    };
    const auto just = [](const char* text) { return ElementsAre(HasSubstr(text)); };
    EXPECT_THAT(after([](Results&) {}), IsEmpty());
    EXPECT_THAT(after([](Results& r) { r.manifest.build.optimised = false; }), just("debug"));
    EXPECT_THAT(after([](Results& r) { r.records[6].key.method.ranks = 9; }),
                just("8 usable cores"));
    EXPECT_THAT(after([](Results& r) { r.manifest.shard_count = 3; }), just("2 and 3 are missing"));
    EXPECT_THAT(after([](Results& r) { r.records[0].verified = false; }), just("Unverified: 1"));
    EXPECT_THAT(after([](Results& r) {
                    r.calibration.resize(18, {1, 0, 1, 1.0});
                }),
                just("other load"));
    EXPECT_THAT(after([](Results& r) {
                    r.calibration.resize(18, {1, 0, 1.3});
                }),
                just("drifted by 30%"));
    EXPECT_THAT(after([](Results& r) {
                    r.records[0].status = Status::wrong_answer;
                    r.records[0].message = "91,\nnot 92";
                }),
                just("plain gave a wrong answer on i0: 91, not 92"));
    EXPECT_THAT(after([](Results& r) {
                    r.manifest.shards[0].planned = 26;  // a stop excuses its two later rounds
                    r.records[0].status = Status::time_limit;
                }),
                IsEmpty());
}

}  // namespace
}  // namespace coppice::results::synthetic
