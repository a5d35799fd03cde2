// What the runner asks for, and what it makes of the replies.
#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
#include <coppice/bench/run/runner.hpp>
#include <coppice/bench/suite/suite.hpp>
#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/store/reader.hpp>

#include "../results/noise.hpp"
#include "fake_executor.hpp"
#include "scratch.hpp"

#include <gmock/gmock.h>

#include <iostream>
#include <set>

namespace coppice::bench {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf, ::testing::Each, ::testing::ElementsAre, ::testing::Not, ::testing::SizeIs;

// Never searched.
struct Stump {
    using Node = int;
    int size;

    Node root() const { return 0; }
    bool is_solution(Node /*node*/) const { return true; }
    void expand(Node /*node*/, auto&& /*child*/) const {}
};

class RunnerTest : public ::testing::Test {
protected:
    RunnerTest() {
        registry.add<int>("stumps", "", Goal::count)
            .strategy<Stump>("slow", "")
            .strategy<Stump>("fast", "")
            .family("sized", {{"size", 3, 0, 9}},
                    [](const Parameters& given, Random&) { return given.integer("size"); });
    }

    bool run(const std::string& keys, ShardChoice shard = {},
             const std::optional<results::StoppingRule>& rule = {}) {
        const std::string text = "[[case]]\nkernel = 'stumps'\n" + keys;
        const Plan plan = make_plan(read_suite(registry, {text, "suite", "suite", "."}), shard, 4);
        return run_plan(plan,
                        {.directory = scratch / "run",
                         .program = "program",
                         .command = "command",
                         .stopping_rule = rule},
                        executor);
    }

    // The gate's exit status after a race in which each search takes as long as `seconds` says.
    int race(const std::function<double(const TimeSearch&)>& seconds) {
        executor.asked.clear();
        executor.override = [&](const Request& request) -> std::optional<Reply> {
            const auto* timing = std::get_if<TimeSearch>(&request);
            if (!timing) return std::nullopt;
            const double limit = std::chrono::duration<double>(timing->settings.time_limit).count();
            Measurement measured = FakeExecutor::counting(7);
            measured.seconds = seconds(*timing);
            if (measured.seconds <= limit) return measured;
            return Failure{RecordStatus::time_limit, "killed", limit};
        };
        Suite suite =
            read_suite(registry, {"[[case]]\nkernel = 'stumps'\ninstances = 5\nengines = "
                                  "'sequential'\nstrategies = 'slow'\n"
                                  "time_limit = '100s'\nreference = false\nprofile = false",
                                  "suite", "suite", "."});
        suite.cases[0].rivals = {{"old", {{"slow", {}}}}};
        std::filesystem::remove_all(scratch / "run");
        run_plan(make_plan(suite, {}, 1), {.directory = scratch / "run", .other_builds = {{"old"}}},
                 executor);
        results::Run run = stored();
        run.text_hashes.clear();  // so that the stumps count as different instances
        const results::Analysis analysis = analyse(run, {.tolerance = 0.05});
        return analysis.gate->has_regression() ? 1 : analysis.gate->undecided().empty() ? 0 : 4;
    }

    results::Run stored() const { return results::read_run(scratch / "run"); }

    std::vector<RecordStatus> statuses_of(const std::string& strategy) const {
        std::vector<RecordStatus> statuses;
        for (const results::Record& record : stored().records) {
            if (record.method.strategy == strategy) statuses.push_back(record.status);
        }
        return statuses;
    }

    // The reply to the timings of a strategy, from this one of them on.
    void replies_of(const std::string& strategy, const Reply& reply, int from = 1) {
        executor.override = [=, seen = 0](const Request& request) mutable -> std::optional<Reply> {
            const auto* timing = std::get_if<TimeSearch>(&request);
            if (timing && timing->method.strategy == strategy && ++seen >= from) return reply;
            return std::nullopt;
        };
    }

    const std::string one_instance = "instances = 1\nengines = 'sequential'\n";
    Registry registry;
    FakeExecutor executor;
    test::Scratch scratch;
};

TEST_F(RunnerTest, SolvesEachInstanceByTwoStrategiesThenTimesEachCellOnceARound) {
    EXPECT_TRUE(run("instances = 3\nrounds = 2\nthreads = [2, 'max']"));
    EXPECT_THAT(executor.all<SolveOnce>(), SizeIs(3 * 2));
    EXPECT_TRUE(holds_alternative<SolveOnce>(executor.asked[5]));

    std::set<results::Key> keys;
    std::set<int> workers;
    for (const results::Record& record : stored().records) {
        EXPECT_EQ(record.round, 1 + keys.size() / 18);
        EXPECT_EQ(record.seconds, 0.25);
        EXPECT_TRUE(record.is_verified());
        keys.insert(record.key());
        workers.insert(record.method.workers());
    }
    EXPECT_THAT(keys, SizeIs(3 * 2 * 3 * 2));
    EXPECT_THAT(workers, ElementsAre(1, 2, 4));
}

TEST_F(RunnerTest, TheWorkerIsToldTheCasesSettings) {
    run(one_instance + "time_limit = '90s'\nnode_limit = 5\nmin_time = '3us'");
    const CaseSettings told = executor.all<TimeSearch>().at(0).settings;
    EXPECT_EQ(told.time_limit, 90s);
    EXPECT_EQ(told.min_time, 3us);
    EXPECT_EQ(told.node_limit, 5U);
    EXPECT_EQ(executor.all<CountDepths>().at(0).settings.time_limit, 500ms);
}

TEST_F(RunnerTest, ATreeIsWalkedForLongOnlyIfItIsKnownToEnd) {
    executor.override = [](const Request& request) -> std::optional<Reply> {
        const auto* timing = std::get_if<TimeSearch>(&request);
        if (timing == nullptr) return std::nullopt;
        if (timing->method.strategy == "slow")
            return Failure{RecordStatus::time_limit, "killed", 90};
        Measurement measured = FakeExecutor::counting(7);
        measured.cpu_seconds = 2;
        return measured;
    };
    run(one_instance + "time_limit = '90s'\nreference = false");
    EXPECT_EQ(executor.all<CountDepths>().at(0).settings.time_limit, 500ms);
    EXPECT_EQ(executor.all<CountDepths>().at(1).settings.time_limit, 60'500ms);
}

TEST_F(RunnerTest, ACellThatStopsIsNotMeasuredAgainAndIsNoFailure) {
    replies_of("slow", Failure{RecordStatus::time_limit, "killed", 10}, 2);
    EXPECT_TRUE(run(one_instance + "rounds = 4"));
    EXPECT_THAT(statuses_of("slow"), ElementsAre(RecordStatus::complete, RecordStatus::time_limit));
    EXPECT_THAT(statuses_of("fast"), SizeIs(4));
}

TEST_F(RunnerTest, AWrongAnswerKeepsItsTimeAndFailsTheRunForGood) {
    replies_of("fast", FakeExecutor::counting(8));
    EXPECT_FALSE(run(one_instance + "strategies = ['slow', 'fast']"));
    ASSERT_THAT(statuses_of("fast"), ElementsAre(RecordStatus::wrong_answer));
    for (const results::Record& record : stored().records) EXPECT_EQ(record.seconds, 0.25);
    EXPECT_FALSE(run(one_instance + "strategies = ['slow', 'fast']"));
}

// The baseline is stopped before it finds anything in the reference search, and then finishes.
TEST_F(RunnerTest, LaterEvidenceOverturnsEarlierRecordsAndTheRunStillResumes) {
    executor.override = [slow_rounds = 0](const Request& request) mutable -> std::optional<Reply> {
        const auto* timing = std::get_if<TimeSearch>(&request);
        const auto* solving = std::get_if<SolveOnce>(&request);
        if (solving && solving->method.strategy == "slow") return Failure{RecordStatus::time_limit};
        if (!timing || timing->method.strategy != "slow") return std::nullopt;
        if (++slow_rounds <= 2) throw Interrupted();
        return FakeExecutor::counting(9);
    };
    EXPECT_THROW(run(one_instance), Interrupted);
    EXPECT_THROW(run(one_instance), Interrupted);
    for (int sitting = 0; sitting < 2; ++sitting) {
        EXPECT_FALSE(run(one_instance));
        EXPECT_THAT(statuses_of("slow"), AllOf(SizeIs(3), Each(RecordStatus::complete)));
        EXPECT_THAT(statuses_of("fast"), AllOf(Not(SizeIs(0)), Each(RecordStatus::wrong_answer)));
    }
}

// The baseline is wrong on one instance, which clears `fast` on the other.
TEST_F(RunnerTest, ACellThatIsClearedLaterGetsItsRemainingRounds) {
    executor.override = [](const Request& request) -> std::optional<Reply> {
        const auto* timing = std::get_if<TimeSearch>(&request);
        const auto* solving = std::get_if<SolveOnce>(&request);
        const SearchSpec* search = timing ? timing : static_cast<const SearchSpec*>(solving);
        if (!search || search->method.strategy != "slow") return std::nullopt;
        if (search->instance.find("size=1") != std::string::npos) return FakeExecutor::counting(6);
        return Failure{RecordStatus::wrong_answer, "its repeats differ"};
    };
    EXPECT_FALSE(run(one_instance + "set = { size = [1, 2] }"));
    EXPECT_THAT(statuses_of("fast"), AllOf(SizeIs(6), Each(RecordStatus::complete)));
}

TEST_F(RunnerTest, ABuildThatNeverEndsFailsTheGateHoweverNearTheLimitTheOldOneWas) {
    for (const double old_seconds : {10.0, 55.0, 96.0, 99.9}) {
        EXPECT_EQ(race([=](const TimeSearch& search) {
                      const bool hangs = search.method.is_of_this_build() &&
                                         search.instance.find("--index 3") != std::string::npos;
                      return hangs ? 1e9 : old_seconds;
                  }),
                  1)
            << old_seconds;
    }
    EXPECT_EQ(
        race([](const TimeSearch& search) { return search.method.is_of_this_build() ? 101 : 99; }),
        0);
}

TEST_F(RunnerTest, SimulationOfIdenticalBuildsNearTheLimit) {
    using results::synthetic::Noise;
    constexpr int trials = 200;
    Noise noise;
    // About a quarter of the searches pass the limit, and some of those by far.
    const auto seconds = [&](const TimeSearch& /*search*/) { return 96 * noise.skewed(); };
    int alarms = 0;
    for (int trial = 0; trial < trials; ++trial) alarms += race(seconds) != 0;
    std::cout << alarms << " alarms in " << trials << '\n';
    EXPECT_LE(alarms, 0.05 * trials);
}

TEST_F(RunnerTest, AStrategyIsVouchedForAfterwardsByAProgramThatAgrees) {
    EXPECT_TRUE(
        run(one_instance + "strategies = 'fast'\nprogram = {name = 'mine', command = 'sh'}"));
    ASSERT_THAT(stored().records, SizeIs(6));
    for (const results::Record& record : stored().records) {
        EXPECT_EQ(record.vouched_by, results::Voucher::strategy);
    }
}

TEST_F(RunnerTest, EachAnswerOfAProgramIsVerified) {
    executor.override = [](const Request& request) -> std::optional<Reply> {
        if (!holds_alternative<TimeProgram>(request)) return std::nullopt;
        return ProgramRuns{{.seconds = 1}, {"+7", "6", "7"}};
    };
    EXPECT_FALSE(run(one_instance + "strategies = []\nprogram = {name = 'mine', command = 'sh'}"));
    EXPECT_EQ(stored().records.at(0).answer, "6");
}

TEST_F(RunnerTest, AResumeAsksOnlyForWhatIsMissingWhereverItWasInterrupted) {
    const std::string keys =
        "instances = 2\nrounds = 4\nengines = 'sequential'\nstrategies = 'slow'";
    constexpr std::size_t needed = 2 + 2 * 4;
    std::size_t answered = 0;
    executor.override = [&](const Request& /*request*/) -> std::optional<Reply> {
        if (answered < needed && executor.asked.size() % 2 == 0) throw Interrupted();
        ++answered;
        return std::nullopt;
    };
    while (answered + 1 < needed) EXPECT_THROW(run(keys), Interrupted);
    EXPECT_TRUE(run(keys));
    EXPECT_EQ(answered, needed + executor.all<CountDepths>().size());
    EXPECT_THAT(stored().records, SizeIs(8));

    executor.asked.clear();
    EXPECT_TRUE(run(keys));
    EXPECT_THAT(executor.asked, SizeIs(0));
}

TEST_F(RunnerTest, CalibratesBeforeAndAfterUnderItsShardsNumber) {
    run("instances = 4", {2, 2});
    const std::vector<results::Calibration> lines = stored().calibration;
    ASSERT_GE(lines.size(), 2U);
    for (const results::Calibration& line : lines) {
        EXPECT_EQ(line.shard, 2);
        EXPECT_GT(line.seconds, 1e-4);  // a million nodes
    }
    EXPECT_LT(lines.front().unix_time, lines.back().unix_time);
    EXPECT_THAT(executor.all<SolveOnce>(), SizeIs(2 * 2));
}

TEST_F(RunnerTest, ProfilesTheMiddleOfTheSweepOnTheMostThreads) {
    run("instances = 2\nrounds = 1\nset = {size = [1, 5, 9]}\nthreads = [2, 3]");
    const std::vector<TraceWorkers> traces = executor.all<TraceWorkers>();
    ASSERT_THAT(traces, SizeIs(1));
    EXPECT_EQ(traces[0].method, results::method_of("slow", Engine::steal, 3));
    EXPECT_THAT(traces[0].instance, ::testing::HasSubstr("size = 5"));
    EXPECT_THAT(stored().profiles.at(0).depths, SizeIs(2));
}

TEST_F(RunnerTest, AddsRoundsOnlyAtThePointThatIsNoisyAndFinishesOneThatWasBegun) {
    Random random(1, 0);
    executor.override = [&](const Request& request) -> std::optional<Reply> {
        const auto* timing = std::get_if<TimeSearch>(&request);
        if (!timing || timing->instance.find("size=2") == std::string::npos) return std::nullopt;
        Measurement noisy = FakeExecutor::counting(7);
        noisy.seconds = 1 + 0.001 * random.between(0, 299);
        return noisy;
    };
    const std::string keys = one_instance + "set = { size = [1, 2] }\nrounds = 13\n";
    const auto rounds_at = [&](const char* size) {
        return std::ranges::count(stored().records, size,
                                  [](const auto& one) { return one.parameters.at("size"); }) /
               2.0;
    };
    ASSERT_TRUE(run(keys, {}, results::StoppingRule{0.03, 1000, "time"}));
    EXPECT_EQ(rounds_at("1"), 13);
    const double added = rounds_at("2");
    EXPECT_GT(added, 40);

    const std::filesystem::path journal = scratch / "run/records.jsonl";
    const std::string lines = bytes_in(journal);
    write_file(journal, lines.substr(0, lines.rfind('\n', lines.size() - 2) + 1));
    ASSERT_TRUE(run(keys));
    EXPECT_EQ(rounds_at("2"), added);
}

TEST_F(RunnerTest, AResumedRunAddsNoRoundThatItsRecordsSayWouldPassTheBudget) {
    Measurement slow = FakeExecutor::counting(7);
    slow.seconds = 100;
    replies_of("slow", slow);
    const std::string keys = one_instance + "rounds = 2";
    ASSERT_TRUE(run(keys));
    ASSERT_TRUE(run(keys, {}, results::StoppingRule{0.03, 50, "time"}));
    EXPECT_THAT(statuses_of("slow"), SizeIs(2));
    ASSERT_TRUE(run(keys, {}, results::StoppingRule{0.03, 1000, "time"}));
    EXPECT_GT(statuses_of("slow").size(), 2U);
}

}  // namespace
}  // namespace coppice::bench
