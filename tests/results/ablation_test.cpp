// Ablations of made-up rules, whose effects are known.
#include <coppice/base/text.hpp>

#include "noise.hpp"
#include "synthetic.hpp"

#include <nlohmann/json.hpp>

namespace coppice::results::synthetic {
namespace {

using ::testing::HasSubstr;

// How many times as fast a subset is as none, given which rules are on.
using Gain = std::function<double(const std::string& on)>;

bool has(const std::string& on, char rule) { return on.find(rule) != std::string::npos; }

Method subset_method(const std::string& rules, const std::string& on) {
    Settings options;
    for (const char rule : rules) options[{rule}] = has(on, rule) ? "on" : "off";
    return with_options(sequential("rules"), options);
}

Results ablated(const std::string& rules, const Gain& gain, Noise& noise,
                const std::vector<double>& base, int rounds = 1) {
    Results run = empty_run();
    for (unsigned bits = 0; bits < 1U << rules.size(); ++bits) {
        std::string on;
        for (std::size_t i = 0; i < rules.size(); ++i) {
            if ((bits >> i & 1) != 0) on += rules[i];
        }
        for (int round = 1; round <= rounds; ++round) {
            std::vector<double> times = base;
            for (double& time : times)
                time = std::min(time * noise.jitter() / gain(on), time_limit);
            add(run, subset_method(rules, on), times, round);
        }
    }
    return run;
}

std::vector<RuleEffects> effects_in(const Results& run) {
    return analyse(run, {"rule"}).cases.at(0).ablations.at(0).rules;
}

std::string sentence_of(const Results& run) {
    return replaced(replaced(compare(run, {"rule"}), "\n ", "\n"), "\n ", " ");
}

// `a` gains 4; `b` and `c` gain 9 between them; `u` does nothing; `h` costs a half more.
double mixed_gain(const std::string& on) {
    return (has(on, 'a') ? 4 : 1) * (has(on, 'b') || has(on, 'c') ? 9 : 1) /
           (has(on, 'h') ? 1.5 : 1);
}

TEST(Ablation, EachKindOfRuleGetsItsShareAndItsClause) {
    Noise noise;
    const Results run = ablated("abchu", mixed_gain, noise, noise.instances(10));
    const std::vector<RuleEffects> rules = effects_in(run);
    const std::vector<std::array<double, 3>> truth{
        {4, 4, 4}, {9, 1, 3}, {9, 1, 3}, {1 / 1.5, 1 / 1.5, 1 / 1.5}, {1, 1, 1}};
    double product = 1;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        EXPECT_NEAR(*rules[i].alone.factor / truth[i][0], 1, 0.08);
        EXPECT_NEAR(*rules[i].last.factor / truth[i][1], 1, 0.08);
        EXPECT_NEAR(*rules[i].share.factor / truth[i][2], 1, 0.04);
        product *= *rules[i].share.factor;
    }
    const auto listed = nlohmann::json::parse(compare(run, {"rule"}, "json"))["rules"];
    EXPECT_NEAR(product, listed[0]["whole"].get<double>(), 1e-9);
    EXPECT_THAT(
        replaced(sentence_of(run), "\n", " "),
        testing::ContainsRegex("a pays; b and c make each other redundant; h costs more than "
                               "it saves; u makes no +clear +difference"));
}

TEST(Ablation, AStrongerRuleMakesAWeakerRedundantButNotTheReverse) {
    Noise noise;
    const Gain nested = [](const std::string& on) {
        return has(on, 's') ? 50 : has(on, 'w') ? 5 : 1;
    };
    EXPECT_THAT(sentence_of(ablated("sw", nested, noise, noise.instances(8))),
                HasSubstr("s pays; w is made redundant by s."));
}

TEST(Ablation, IntervalsCoverTheTruthAndUselessRulesGetNoVerdict) {
    Noise noise;
    constexpr int trials = 400;
    const std::array<double, 4> shares{4, 3, 3, 1};
    int covered = 0;
    int right_roles = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const bool by_round = trial % 2 == 0;
        const std::vector<RuleEffects> rules = effects_in(ablated(
            "abcu", mixed_gain, noise, noise.instances(by_round ? 1 : 8), by_round ? 8 : 1));
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const Interval& range = *rules[i].share.interval;
            covered += range.low <= shares[i] && shares[i] <= range.high;
        }
        right_roles += rules[0].role == Role::pays && rules[1].role == Role::redundant &&
                       rules[2].role == Role::redundant && rules[3].role == Role::unclear;
    }
    std::printf("covered %d of %d; right roles %d of %d\n", covered, 4 * trials, right_roles,
                trials);
    EXPECT_GE(covered, 0.93 * 4 * trials);
    EXPECT_GE(right_roles, 0.95 * trials);
}

TEST(Ablation, AChoiceNamedOffIsNoRule) {
    Noise noise;
    Results run = ablated("ab", mixed_gain, noise, noise.instances(5));
    for (Record& one : run.records) one.method.rules = {"a"};
    EXPECT_THAT(effects_in(run), ::testing::SizeIs(1));
    EXPECT_THAT(compare(run, {"strategy"}), HasSubstr("rules [b=on]"));
}

TEST(Ablation, ALargeButUncertainEffectIsNotCalledNoDifference) {
    Results run = empty_run();
    add(run, subset_method("a", ""), {1, 1, 1});
    add(run, subset_method("a", "a"), {4, 8, 16});
    EXPECT_THAT(sentence_of(run), HasSubstr("a may cost more than it saves"));
}

TEST(Ablation, ASweepIsSummedUpByAllOfItsPoints) {
    Noise noise;
    Results run = empty_run();
    for (const int n : {1, 2, 3}) {
        const Gain gain = [=](const std::string& on) { return on.empty() ? 1 : n == 1 ? 0.5 : 3; };
        for (Record one : ablated("a", gain, noise, around(1, 8)).records) {
            one.parameters = {{"n", std::to_string(n)}};
            one.instance += one.parameters.at("n");
            run.records.push_back(one);
        }
    }
    EXPECT_THAT(sentence_of(run),
                HasSubstr("a costs more than it saves at n=1; a pays from n=2 to n=3."));
}

TEST(Ablation, StoppedSubsetsGiveBoundsOrNothing) {
    Noise noise;
    const Gain gain = [](const std::string& on) {
        return (has(on, 'a') ? 100 : 1) * (has(on, 'b') ? 4 : 1);
    };
    for (const RuleEffects& rule : effects_in(ablated("ab", gain, noise, around(200, 6)))) {
        EXPECT_EQ(rule.share.bound, Bound::at_least);
        EXPECT_LT(*rule.share.factor, rule.rule == "a" ? 100 : 4);
        EXPECT_EQ(rule.last.bound, Bound::exact);
        EXPECT_EQ(rule.role, Role::pays);
    }
    const std::vector<RuleEffects> rules = effects_in(ablated("ab", gain, noise, around(2000, 6)));
    EXPECT_EQ(rules[0].share.bound, Bound::at_least);
    EXPECT_FALSE(rules[1].share.factor || rules[1].alone.factor);
    EXPECT_NEAR(*rules[1].last.factor, 4, 0.3);
}

TEST(Ablation, WithoutEverySubsetThereIsNoShare) {
    Noise noise;
    Results run = ablated("abchu", mixed_gain, noise, noise.instances(6));
    std::erase_if(run.records,
                  [](const Record& one) { return one.method.rules_off().size() == 2; });
    EXPECT_FALSE(effects_in(run)[0].share.factor);
    EXPECT_EQ(effects_in(run)[0].role, Role::pays);
}

TEST(Ablation, SubsetsFromAnotherSittingWidenTheIntervalsByTheDrift) {
    Noise noise;
    Results run = ablated("ab", mixed_gain, noise, noise.instances(8));
    const Interval interleaved = *effects_in(run)[0].alone.interval;
    run.manifest.earlier_sittings = {Sitting()};
    run.calibration = {{.seconds = 1}, {.seconds = 1.5, .sitting = 2}};
    for (Record& one : run.records) {
        if (one.method.rules_off().empty()) one.sitting = 2;
    }
    EXPECT_NEAR(effects_in(run)[0].alone.interval->high / interleaved.high, 1.5, 1e-9);
    const Comparison apart = analyse(run, {"strategy", "rules"}).cases[0].groups[0].comparisons[0];
    EXPECT_GT(apart.interval->high / *apart.speedup, 1.5);
}

TEST(Ablation, AWrongAnswerTakesAwayEveryVerdict) {
    Noise noise;
    Results run = ablated("ab", mixed_gain, noise, noise.instances(8));
    run.records.back().status = RecordStatus::wrong_answer;
    EXPECT_EQ(effects_in(run)[0].role, Role::unclear);
    EXPECT_THAT(sentence_of(run), HasSubstr("`check` names the rule"));
    EXPECT_THAT(refusal([] {
                    analyse(rich_run("case", {"a", "b"}), {"rule"});
                }),
                HasSubstr("--ablate"));
}

}  // namespace
}  // namespace coppice::results::synthetic
