#include <coppice/base/unicode.hpp>
#include <coppice/results/analysis/warnings.hpp>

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

json comparisons(const Results& run, const std::optional<std::string>& by = {},
                 const std::optional<std::string>& baseline = {}) {
    return json::parse(compare(run, {by, baseline}, "json")).at("comparisons");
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
    add(run, cutoff("plain", 2, 4), around(6, 6));
    add(run, mpi("plain", 2, 2), around(4, 6));
    add(run, program("mine"), around(1, 6));
    EXPECT_THAT(pairings(comparisons(run)), ElementsAre("smart v plain", "mine v plain"));
    EXPECT_THAT(pairings(comparisons(run, {}, "mine")),
                ElementsAre("plain v mine", "smart v mine"));
    EXPECT_THAT(pairings(comparisons(run, "engine")),
                ElementsAre("steal v sequential", "steal v sequential", "cutoff v sequential",
                            "mpi v sequential"));
    EXPECT_THAT(pairings(comparisons(run, {}, "cutoff")),
                ElementsAre("sequential v cutoff", "steal v cutoff"));
    EXPECT_EQ(pairings(comparisons(run, "threads")).at(1), "2 v sequential");
    EXPECT_NEAR(comparisons(run, "threads")[3]["efficiency"].get<double>(), 0.5, 1e-9);
    EXPECT_THAT(prose(compare(run)),
                AllOf(HasSubstr("cutoff depth 4 2 6/6"), HasSubstr("mpi, 2 ranks 2 6/6"),
                      HasSubstr("includes starting its process")));
    EXPECT_THAT(refusal([&] { comparisons(run, "strategy", "smrt"); }),
                HasSubstr("choose from mine, plain, smart"));
}

TEST(Compare, FallsBackToTheAxisThatVaries) {
    Results run = empty_run();
    add(run, steal("plain", 1), around(8, 6));
    add(run, steal("plain", 4), around(2, 6));
    EXPECT_THAT(pairings(comparisons(run)), ElementsAre("4 v 1"));
}

TEST(Compare, PairsDepthsAndRanksWithAllElseFixed) {
    Results run = empty_run();
    add(run, cutoff("plain", 2, 10), around(2, 6));
    add(run, cutoff("plain", 2, 9), around(4, 6, 1));
    add(run, cutoff("plain", 4, 3), around(1, 6));
    add(run, mpi("plain", 2, 1), around(8, 6));
    add(run, mpi("plain", 2, 4), around(4, 6));
    add(run, mpi("plain", 1, 2), around(8, 6));
    EXPECT_THAT(pairings(comparisons(run, "depth")), ElementsAre("10 v 9"));
    EXPECT_THAT(pairings(comparisons(run, "ranks")), ElementsAre("4 v 1"));
    EXPECT_NEAR(comparisons(run, "ranks")[0]["efficiency"].get<double>(), 0.5, 1e-9);
    add(run, sequential("plain"), around(8, 6));
    EXPECT_THAT(pairings(comparisons(run, "depth", "10")),
                ElementsAre("sequential v 10", "9 v 10"));
}

// `reach` makes the search four times as fast, and `width` changes nothing.
Results run_with_options() {
    Results run = empty_run();
    add(run, sequential("plain"), around(16, 6));
    for (const std::string reach : {"on", "off"}) {
        for (const std::string width : {"16", "8"}) {
            add(run, with_options(sequential("rules"), {{"reach", reach}, {"width", width}}),
                around(reach == "on" ? 2 : 8, 6, std::stoi(width)));
        }
    }
    return run;
}

TEST(Compare, AnyOptionIsAnAxis) {
    const Results run = run_with_options();
    const json by_reach = comparisons(run, "reach");
    EXPECT_THAT(pairings(by_reach), ElementsAre("on v off", "on v off"));
    EXPECT_EQ(by_reach[0]["options"], (json{{"reach", "on"}, {"width", 8}}));
    EXPECT_EQ(by_reach[0]["baseline_key"]["options"], (json{{"reach", "off"}, {"width", 8}}));
    EXPECT_NEAR(by_reach[0]["speedup"].get<double>(), 4, 1e-9);
    EXPECT_THAT(pairings(comparisons(run, "width")), ElementsAre("16 v 8", "16 v 8"));
    EXPECT_THAT(pairings(comparisons(run, "reach", "on")), ElementsAre("off v on", "off v on"));
    EXPECT_THAT(prose(compare(run, {"reach"})),
                HasSubstr("rules [width=8] wins: 4.00× as fast as rules [reach=off, width=8]"));
    EXPECT_THAT(refusal([&] { analyse(run, {"raech"}); }),
                HasSubstr("did you mean 'reach'? Choose from: strategy, engine, threads, simd, "
                          "build, rule, instance, pass, depth, "
                          "ranks, reach, width"));
}

TEST(Compare, OptionsBelongToTheirStrategy) {
    Results run = run_with_options();
    EXPECT_EQ(comparisons(run).size(), 4);
    EXPECT_EQ(pairings(comparisons(run, {}, "rules")).at(0), "plain v rules [reach=off, width=8]");
    add(run, with_options(steal("rules", 2), {{"reach", "on"}, {"width", "8"}}), around(1, 6, 8));
    ASSERT_EQ(comparisons(run, "threads").size(), 1);
    EXPECT_NEAR(comparisons(run, "threads")[0]["speedup"].get<double>(), 2, 1e-9);
}

TEST(Compare, AnOptionMayShareItsNameWithAnEnginesSetting) {
    Results run = empty_run();
    add(run, with_options(sequential("plain"), {{"depth", "0"}}), around(2, 6));
    add(run, with_options(sequential("plain"), {{"depth", "8"}}), around(1, 6));
    EXPECT_THAT(pairings(comparisons(run, "depth")), ElementsAre("8 v 0"));
    add(run, with_options(cutoff("plain", 2, 3), {{"depth", "8"}}), around(1, 6));
    EXPECT_THAT(pairings(comparisons(run, "depth")), ElementsAre("3 v sequential"));
    EXPECT_THAT(pairings(comparisons(run, "options.depth")), ElementsAre("8 v 0"));
}

TEST(Analysis, HoldsTheDecisionsAndOutlivesItsSources) {
    std::optional<Analysis> original = analyse(two_by_three());
    const Analysis analysis = *original;
    original.reset();
    const CaseAnalysis& one = analysis.cases.at(0);
    EXPECT_EQ(one.on_strategies->kind, Conclusion::Kind::candidate_leads);
    EXPECT_EQ(one.on_strategies->best.candidate->method, sequential("smart"));
    EXPECT_THAT(one.on_strategies->close_rivals, IsEmpty());
    EXPECT_EQ(one.on_parallel->best.candidate->method, steal("plain", 2));
    EXPECT_FALSE(one.parallel_is_of_leader);
    EXPECT_EQ(one.views.size(), 2);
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
        prose(compare(two_by_three())),
        AllOf(HasSubstr("smart wins: 4.00× as fast as plain, with 8.0× fewer nodes at 2.0× the "
                        "cost per node."),
              HasSubstr("steal on 2 threads is 1.60× as fast as sequential.")));
    Results tie = two_by_three();
    add(tie, sequential("twin"), around(2, 6, 4));
    EXPECT_THAT(prose(compare(tie)), HasSubstr("leads, though not clearly ahead of"));
}

TEST(Compare, ShowsFewerDigitsUnderNoise) {
    Results run = empty_run();
    add(run, sequential("plain"), {10, 10, 10, 10});
    add(run, sequential("other"), {2, 3, 4, 5});
    EXPECT_THAT(compare(run), HasSubstr(" 3.0× "));
}

TEST(Compare, MakesSenseOfThinRuns) {
    Results stopped = empty_run();
    EXPECT_THAT(compare(stopped), HasSubstr("Nothing has been measured yet."));
    EXPECT_THAT(compare(stopped, {}, "csv"), HasSubstr("case,parameters,baseline,"));
    add(stopped, sequential("plain"), {time_limit, time_limit});
    EXPECT_THAT(compare(stopped), HasSubstr("only plain was run, and it solved 0 of 2"));
    add(stopped, sequential("other"), {time_limit, time_limit});
    EXPECT_THAT(compare(stopped), AllOf(HasSubstr("0/2"), HasSubstr("≥1.7 min"),
                                        HasSubstr("Every search stopped at a limit")));
    EXPECT_TRUE(comparisons(stopped)[0]["speedup"].is_null());

    Results single = empty_run();
    for (const int round : {1, 2, 3}) {
        add(single, sequential("plain"), around(2, 1, round), round);
        add(single, sequential("other"), {1}, round);
    }
    EXPECT_THAT(prose(compare(single)), HasSubstr("holds for that instance only"));

    Results half = two_by_three();
    half.manifest.shards[0].planned = 24;
    half.records.resize(21);
    EXPECT_EQ(comparisons(half)[0]["pairs"], 3);
    EXPECT_THAT(prose(compare(half)), HasSubstr("unfinished: 3 of 24"));
}

TEST(Compare, TextFitsAHundredColumnsAndKeepsNamesAsTyped) {
    std::vector<std::string> names = awkward_names;
    names.emplace_back(130, 'x');
    names.emplace_back("red\x1b[31m");
    const Results run = rich_run(awkward_names[4], names);
    for (const std::string& text :
         {compare(run), compare(run, {"strategy"}), compare(run, {"engine"}),
          compare_runs(run, run, 0.05, "text")}) {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);)
            EXPECT_LE(display_width(line), 100) << line;
        for (const std::string& name : awkward_names) EXPECT_THAT(text, HasSubstr(name));
        EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    }
    EXPECT_EQ(comparisons(run)[1]["candidate"], awkward_names[2]);
    EXPECT_THAT(compare(run, {}, "markdown"),
                AllOf(Not(HasSubstr("<script")), HasSubstr("\\`touch ran\\`"), HasSubstr("%s \\| "),
                      HasSubstr("snake_case_x")));
    EXPECT_THAT(compare(run, {}, "csv"),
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
        return gate_of(run_at(1, 1, 0), run_at(seconds, calibration, 1), tolerance)
            .has_regression();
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
    broken.records[0].status = RecordStatus::crash;
    EXPECT_TRUE(gate_of(run_at(1, 1, 0), broken, 0.05).has_regression());
    EXPECT_THAT(compare_runs(run_at(1, 1, 0), broken, 0.05, "text"), HasSubstr("now crashes"));
}

TEST(OldAndNew, ReportsExactNodeCountsApartAndWarnsOfAnotherMachine) {
    Results before = run_at(1, 1, 0);
    add(before, steal("plain", 2), {1});
    before.records.back().nodes_repeat = false;
    Results after = before;
    after.records[3].nodes = 1001;
    after.records.back().nodes = 5;  // chance, in a parallel search that ends early
    after.manifest.shards[0].machine.cpu = "Other CPU";
    const json result = json::parse(compare_runs(before, after, {}, "json"));
    ASSERT_EQ(result["node_changes"].size(), 1);
    EXPECT_EQ(result["node_changes"][0]["new_nodes"], 1001);
    EXPECT_EQ(result["comparisons"][0]["verdict"], "unclear");
    EXPECT_THAT(prose(compare_runs(before, after, {}, "text")),
                AllOf(HasSubstr("plain on i3 1 1000 1001"), HasSubstr("The machines differ")));
    EXPECT_THAT(refusal([&] { gate_of(before, empty_run(), {}); }),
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
    EXPECT_THAT(after([](Results& r) { r.records[6].method.settings["ranks"] = "9"; }),
                just("8 usable cores"));
    EXPECT_THAT(after([](Results& r) { r.manifest.shard_count = 3; }), just("2 and 3 are missing"));
    EXPECT_THAT(after([](Results& r) { r.records[0].vouched_by = Voucher::nothing; }),
                just("Unverified: 1"));
    EXPECT_THAT(after([](Results& r) {
                    r.calibration.resize(18, {1, 0, 1, 1.0});
                }),
                just("other load"));
    EXPECT_THAT(after([](Results& r) {
                    r.calibration.resize(18, {1, 0, 1.3});
                }),
                just("drifted by 30%"));
    EXPECT_THAT(after([](Results& r) {
                    r.records[0].status = RecordStatus::wrong_answer;
                    r.records[0].message = "91,\nnot 92";
                }),
                just("plain gave a wrong answer on i0: 91, not 92"));
    EXPECT_THAT(after([](Results& r) {
                    r.manifest.shards[0].planned = 26;  // a stop excuses its two later rounds
                    r.records[0].status = RecordStatus::time_limit;
                }),
                IsEmpty());
}

TEST(Randomised, ALeadThatLiesInTheTailIsNoDelay) {
    for (const bool has_seeds : {true, false}) {
        Results run = empty_run();
        for (int round = 1; round <= 100; ++round) {
            add(run, sequential("plain"), {round % 10 == 0 ? 50.0 : 1.0}, round);
            if (has_seeds) run.records.back().solver_seed = round;
            add(run, sequential("steady"), {1 + 0.01 * std::sin(round)}, round);
        }
        EXPECT_EQ(compare(run).find("steady wins") != std::string::npos, has_seeds);
    }
}

// Its slow rounds are part of the sample, also beside a baseline that stopped once and for all.
TEST(Randomised, ACellIsItsMedianAndEveryRoundIsAPair) {
    Results run = empty_run();
    add(run, sequential("plain"), {time_limit});
    int round = 0;
    for (const double seconds : {1.0, time_limit, 4.0, 80.0, 2.0}) {
        add(run, sequential("lucky"), {seconds}, ++round);
        run.records.back().solver_seed = round;
    }
    const Analysis analysis = analyse(run);
    const Comparison& comparison = analysis.cases.at(0).groups.at(0).comparisons.at(0);
    EXPECT_EQ(comparison.candidate->cells.at("i0").overall.values[time_metric], 4);
    EXPECT_EQ(comparison.pairs, 4);
    EXPECT_EQ(comparison.both_stopped, 1);
    EXPECT_NEAR(*comparison.speedup, 100 / std::pow(4 * 80 * 2, 0.25), 1e-9);
}

}  // namespace
}  // namespace coppice::results::synthetic
