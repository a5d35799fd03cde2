// The gate between two runs: what fails it, that nothing worse passes it, and its error rates.
#include <coppice/results/analysis/slowdown.hpp>
#include <coppice/results/verdict/rulings.hpp>

#include "noise.hpp"
#include "synthetic.hpp"

#include <iostream>

namespace coppice::results::synthetic {
namespace {

using ::testing::HasSubstr;

Results steady_run(double seconds, int instances = 10, int phase = 0) {
    Results run = empty_run();
    for (const int round : {1, 2, 3}) {
        add(run, sequential("plain"), around(seconds, instances, phase + round), round);
    }
    return run;
}

// As the runner would leave it: with no later rounds.
void end_cell(Results& run, const Key& of, RecordStatus status) {
    const Key key{of.case_name, of.instance, of.method, of.round};  // `of` may lie in the run
    std::erase_if(run.records, [&](const Record& one) {
        return one.instance == key.instance && one.method == key.method && one.round > key.round;
    });
    Record& last = *std::ranges::find(run.records, key, &Record::key);
    last.status = status;
    last.seconds = status == RecordStatus::time_limit ? std::optional(time_limit) : std::nullopt;
}

Key plain_on(int instance, int round) { return record(sequential("plain"), instance, 0, round); }

bool fails_gate(const Results& before, const Results& after) {
    return gate_of(before, after, 0.05).has_regression();
}

JudgedRow judged(const Results& before, const Results& after) {
    return gate_of(before, after, 0.05).rows.at(0);
}

TEST(Gate, FailsIfWhatWasSolvedWellInsideTheLimitNowStops) {
    Results after = steady_run(1);
    for (const int instance : {0, 1, 2})
        end_cell(after, plain_on(instance, 1), RecordStatus::time_limit);
    EXPECT_EQ(judged(steady_run(1), after).losses.at(Loss::stopped).size(), 3);
    EXPECT_FALSE(fails_gate(after, steady_run(1)));
    EXPECT_FALSE(fails_gate(after, after));

    Results unlucky = steady_run(95);
    end_cell(unlucky, plain_on(0, 2), RecordStatus::time_limit);
    EXPECT_FALSE(fails_gate(steady_run(95), unlucky));
}

TEST(Gate, ANewStopNearTheLimitIsNoPass) {
    for (const double seconds : {55, 80, 96}) {
        for (const int round : {1, 3}) {
            Results after = steady_run(seconds);
            end_cell(after, plain_on(0, round), RecordStatus::time_limit);
            const Gated gate = gate_of(steady_run(seconds), after, 0.05);
            EXPECT_TRUE(gate.has_regression() || gate.undecided().size() == 1) << seconds;
            EXPECT_TRUE(gate_of(after, after, 0.05).undecided().empty());
        }
    }
}

TEST(Gate, ASearchThatOvercountsAndNeverEndsCannotPassByRefutingTheOldOne) {
    Results race = empty_run();
    race.manifest.other_builds = {{"old"}};
    Method old = sequential("plain");
    old.set(build_setting, "old");
    add(race, old, {1});
    add(race, sequential("plain"), {time_limit});
    race.records.back().solutions = 5000;
    rule_on(race);
    ASSERT_EQ(race.records.front().status, RecordStatus::wrong_answer);
    EXPECT_TRUE(gate_of(race, 0.05).has_regression());
}

TEST(Gate, MendingAWrongAnswerIsNoRegression) {
    Results before = steady_run(1, 1);
    for (Record& one : before.records) {
        one.solutions = 91;
        note_ruling(one, {"the baseline says otherwise"});
    }
    EXPECT_FALSE(fails_gate(before, steady_run(1, 1)));
}

TEST(Gate, SeesAFewInstancesThatAreFarSlower) {
    Results after = steady_run(1, 10, 1);
    for (Record& one : after.records) *one.seconds *= one.instance == "i4" ? 30 : 1;
    EXPECT_TRUE(judged(steady_run(1), after).is_slower);
}

TEST(Gate, AnOldCrashExcusesNothingElse) {
    for (const int instances : {1, 10}) {
        Results before = steady_run(1, instances);
        end_cell(before, plain_on(0, 2), RecordStatus::crash);
        EXPECT_TRUE(judged(before, steady_run(60, instances)).is_slower);
        EXPECT_FALSE(fails_gate(before, steady_run(1, instances)));
        EXPECT_FALSE(fails_gate(before, before));
    }
}

TEST(Gate, FailsOnMemoryThatRunsOutInALaterRound) {
    Results after = steady_run(1);
    end_cell(after, plain_on(3, 2), RecordStatus::memory_limit);
    EXPECT_TRUE(judged(steady_run(1), after).losses.contains(Loss::out_of_memory));
}

TEST(Gate, MissingRecordsAreNoPass) {
    Results after = steady_run(1);
    after.records.resize(2);
    EXPECT_EQ(judged(steady_run(1), after).losses.at(Loss::missing).size(), 10);
    EXPECT_FALSE(gate_of(steady_run(1), after, {}).has_regression());

    Results wider = steady_run(1);
    add(wider, sequential("other"), {1});
    EXPECT_THAT(compare_runs(wider, steady_run(1), 0.05, "text"),
                HasSubstr("other lacks measurements on i0"));
    EXPECT_FALSE(fails_gate(steady_run(1), wider));

    after = steady_run(1);
    after.records.resize(10);
    after.manifest.cases[0].rounds = 1;
    EXPECT_FALSE(fails_gate(steady_run(1), after));
}

TEST(Gate, AChangedAnswerIsAFindingWithoutATolerance) {
    const auto is_found = [](Goal goal, const std::function<void(Record&)>& edit) {
        Results before = steady_run(1);
        for (Record& one : before.records) one.goal = goal;
        Results after = before;
        edit(after.records.back());
        return gate_of(before, after, {}).has_regression();
    };
    EXPECT_TRUE(is_found(Goal::count, [](Record& one) { one.solutions = 90; }));
    EXPECT_TRUE(
        is_found(Goal::count, [](Record& one) { one.status = RecordStatus::wrong_answer; }));
    EXPECT_TRUE(is_found(Goal::any, [](Record& one) { one.solutions = 0; }));
    EXPECT_TRUE(is_found(Goal::best, [](Record& one) { one.objective = 7; }));
    EXPECT_FALSE(is_found(Goal::any, [](Record& one) { one.answer = "another"; }));
    EXPECT_FALSE(is_found(Goal::best, [](Record& one) { one.answer = "another"; }));
    EXPECT_TRUE(is_found(Goal::first, [](Record& one) { one.answer = "another"; }));
    EXPECT_TRUE(is_found(Goal::all, [](Record& one) { one.answer = "92 solutions, digest 1"; }));
}

TEST(Gate, SaysTheLeastSlowdownThatItCouldHaveSeen) {
    const auto on_machine = [](double seconds, double calibration, int phase) {
        Results run = steady_run(seconds, 10, phase);
        run.calibration.assign(5, {.seconds = calibration});
        return run;
    };
    const Results before = on_machine(1, 1, 0);
    const JudgedRow planted = judged(before, on_machine(1.1, 1.2, 1));
    EXPECT_FALSE(planted.is_slower);
    EXPECT_NEAR(*planted.least_found, 1.05 * 1.2, 0.02);
    EXPECT_TRUE(fails_gate(before, on_machine(*planted.least_found * 1.01, 1.2, 1)));
    EXPECT_FALSE(fails_gate(before, on_machine(*planted.least_found / 1.01, 1.2, 1)));
    EXPECT_THAT(compare_runs(before, before, 0.05, "markdown"),
                HasSubstr("could have detected is 5"));
}

class Editor {
public:
    int below(std::size_t count) { return static_cast<int>(noise_.uniform() * count); }

    Results run_of(const std::vector<double>& truth, int rounds, double slowdown) {
        Results run = empty_run();
        for (int round = 1; round <= rounds; ++round) {
            for (const char* name : {"plain", "other"}) {
                std::vector<double> times = noise_.timed(truth, 1 / slowdown);
                for (double& time : times) time = std::min(time, time_limit - 1);
                add(run, sequential(name), times, round);
            }
        }
        return run;
    }

    void worsen(Results& run) {
        const std::size_t place = below(run.records.size());
        Record& one = run.records[place];
        const int edit = below(12);
        if (edit == 0 && run.records.size() > 1) {
            run.records.erase(run.records.begin() + place);
        } else if (edit == 1) {
            end_cell(run, one, RecordStatus::crash);
        } else if (!one.is_complete()) {
            return;
        } else if (edit == 2) {
            one.solutions = ++last_answer_;
        } else if (edit == 3) {
            end_cell(run, one,
                     below(2) == 0 ? RecordStatus::memory_limit : RecordStatus::wrong_answer);
        } else if (edit == 4) {
            stop_unless_that_hides_worse(run, one);
        } else {
            one.seconds = std::min(time_limit - 1, *one.seconds * std::pow(noise_.uniform(), -2));
        }
    }

private:
    // A stop in place of a later crash, a changed answer or a missing round is not worse.
    static void stop_unless_that_hides_worse(Results& run, const Key& key) {
        const auto is_sound = [&](const Record& one) {
            return one.instance == key.instance && one.method == key.method && one.is_complete() &&
                   one.solutions == 92U;
        };
        if (std::ranges::count_if(run.records, is_sound) < run.manifest.cases[0].rounds) return;
        end_cell(run, key, RecordStatus::time_limit);
    }

    Noise noise_;
    std::uint64_t last_answer_ = 92;
};

TEST(Gate, NothingWorseTurnsAFailureIntoAPass) {
    Editor editor;
    int failing = 0;
    int for_time_alone = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<double> truth(1 + editor.below(8));
        for (double& time : truth) time = 1 + editor.below(70);
        const int rounds = 1 + editor.below(3);
        Results before = editor.run_of(truth, rounds, 1);
        Results after = editor.run_of(truth, rounds, 1 + 0.1 * editor.below(8));
        before.manifest.cases[0].rounds = after.manifest.cases[0].rounds = rounds;
        for (int flaw = editor.below(3); flaw > 0; --flaw) {
            end_cell(before, before.records[editor.below(before.records.size())],
                     editor.below(2) == 0 ? RecordStatus::crash : RecordStatus::time_limit);
        }
        bool failed = false;
        for (int step = 0; step < 10 && after.records.size() > 1; ++step) {
            const Gated changes = gate_of(before, after, 0.05);
            ASSERT_TRUE(changes.has_regression() || !failed)
                << "trial " << trial << ", step " << step;
            failed = changes.has_regression();
            failing += failed;
            for_time_alone += failed && std::ranges::all_of(changes.rows, [](const JudgedRow& row) {
                                  return row.losses.empty();
                              });
            editor.worsen(after);
        }
    }
    EXPECT_GT(failing, 1000);
    EXPECT_GT(for_time_alone, 100);
}

struct Scene {
    int instances = 20;
    int rounds = 3;
    double slowdown = 1;
    double (Noise::*new_noise)() = &Noise::jitter;
    double limit = 1e9;
};

double share_that_fail(const Scene& scene) {
    constexpr int runs = 1000;
    Noise noise;
    int failed = 0;
    for (int trial = 0; trial < runs; ++trial) {
        Timings timings;
        for (int instance = 0; instance < scene.instances; ++instance) {
            const double truth = std::exp(0.1 * noise.normal());
            std::vector<Timing> rounds;
            for (double after = 0; std::ssize(rounds) < scene.rounds;) {
                const double before = truth * noise.jitter();
                if (before >= scene.limit) break;
                if (after < scene.limit)
                    after = truth * scene.slowdown * (noise.*scene.new_noise)();
                rounds.push_back({before, std::min(after, scene.limit)});
            }
            if (!rounds.empty()) timings.push_back(rounds);
        }
        failed += p_of_slowdown(timings, 1.05) < significance;
    }
    std::cout << failed << " failed in " << runs << '\n';
    return 1.0 * failed / runs;
}

TEST(Gate, RarelyFailsWithoutCause) {
    for (const int instances : {1, 5, 20, 100}) {
        for (const int rounds : {1, 3}) {
            EXPECT_LE(share_that_fail({instances, rounds, 1.05}), 0.05);
            EXPECT_LE(share_that_fail({instances, rounds, 1, &Noise::skewed}), 0.05);
            EXPECT_LE(share_that_fail({instances, rounds, 1, &Noise::skewed, 1.05}), 0.05);
        }
    }
}

TEST(Gate, FindsSlowdownsBeyondTheTolerance) {
    EXPECT_GE(share_that_fail({20, 3, 1.1}), 0.95);
    EXPECT_GE(share_that_fail({20, 3, 1.1, &Noise::skewed}), 0.95);
    EXPECT_GE(share_that_fail({1, 3, 1.3}), 0.9);
}

}  // namespace
}  // namespace coppice::results::synthetic
