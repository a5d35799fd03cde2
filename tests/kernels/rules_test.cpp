// Rules and options: how they are declared, set and counted, in each form of problem.
#include <coppice/parallel/analysis/depths.hpp>

#include "puzzles.hpp"

#include <gmock/gmock.h>

namespace coppice::test {
namespace {

using ::testing::ElementsAre;

// Words of three digits below `base`. The one rule leaves out the digit 0.
struct DigitRules {
    int base = strategy_option(IntegerParameter{"base", 3, 1, 9});
    PruningRule zero{"zero", "No zero"};
};

struct DigitsByValue {
    using Node = int;
    using Rules = DigitRules;

    int length;
    Rules rules{};

    Node root() const { return 0; }
    bool is_solution(Node digits) const { return digits == length; }
    void expand(Node digits, auto&& child) const {
        for (int digit = 0; digit < rules.base; ++digit) {
            if (!rules.zero.cuts([&] { return digit == 0; })) child(digits + 1);
        }
    }
};

// It tests 0 last, after it has come back from its children.
struct DigitsInPlace : DigitsByValue {
    static constexpr bool in_place = true;

    explicit DigitsInPlace(int size) : DigitsByValue{size} {}
    void expand(Node& digits, auto&& child) const {
        for (int digit = rules.base - 1; digit >= 0; --digit) {
            if (rules.zero.cuts([&] { return digit == 0; })) continue;
            child(++digits);
            --digits;
        }
    }
};

struct DigitsByMasks {
    using Node = int;
    using Rules = DigitRules;

    int length;
    Rules rules{};

    Node root() const { return 0; }
    bool is_solution(Node digits) const { return digits == length; }
    unsigned choices(Node /*digits*/) const {
        return rules.zero.keeps((1U << rules.base) - 1, [] { return ~1U; });
    }
    Node child(Node digits, unsigned /*bit*/) const { return digits + 1; }
};

TEST(Rules, AreSetAndCountedAlikeInEveryForm) {
    Registry registry;
    registry.add<int>("digits", "", Goal::count)
        .strategy<DigitsByValue>("value", "")
        .strategy<DigitsInPlace>("place", "")
        .strategy<DigitsByMasks>("masks", "");
    const detail::Instance three = 3;
    for (const detail::Strategy& strategy : kernels_of(registry).front().strategies) {
        SCOPED_TRACE(strategy.name);
        const auto count = [&](const std::string& values) {
            const auto solver =
                with_options(strategy, settings_of(values)).prepare(three, Goal::count, {});
            return run(solver->search(), {}).solutions;
        };
        EXPECT_THAT((std::array{count(""), count("zero=off"), count("base=5")}),
                    ElementsAre(8, 27, 64));

        const auto counting = with_options(strategy, {}, true).prepare(three, Goal::count, {});
        const detail::RuleTally tally = count_depths(counting->search(), {}).rules.at(1);
        EXPECT_EQ(tally.tests, 3 * (1 + 2 + 4));
        EXPECT_THAT(tally.cuts, ElementsAre(1, 2, 4));

        EXPECT_THAT(refusal([&] { count("zeor=off"); }), testing::HasSubstr("did you mean 'zero'"));
        EXPECT_THAT(refusal([&] { count("zero=of"); }), testing::HasSubstr("did you mean 'off'"));
        EXPECT_THAT(refusal([&] { count("base=10"); }), testing::HasSubstr("1 to 9"));
    }
}

TEST(Rules, ABadDeclarationIsRefused) {
    struct Twice {
        PruningRule one{"same", ""}, two{"same", ""};
    };
    struct Axis {
        PruningRule rule{"threads", ""};
    };
    Registry registry;
    auto digits = registry.add<int>("digits", "", Goal::count).strategy<DigitsByValue>("value", "");
    EXPECT_THAT(refusal([&] { digits.rules<Twice>(); }), testing::HasSubstr("already"));
    EXPECT_THAT(refusal([&] { digits.rules<Axis>(); }), testing::HasSubstr("cannot be named"));
}

TEST(Rules, WithAllOffEachPuzzleEntersTheTextbooksNodesAndEachRuleCuts) {
    for (const auto& [name, size] : {std::pair("magic-star", "clues=2"),
                                     {"sign-matrix", "n=9 range=5"},
                                     {"quento", "rows=5 columns=5 numbers=6"},
                                     {"princesses", "size=5 quota=3"}}) {
        const Puzzle& kernel = puzzle(name);
        const detail::Instance instance = kernel.generate(kernel.families.front().name, size);
        const detail::Strategy& strategy = find_strategy(kernel, "rules", Goal::count);
        ASSERT_GE(strategy.options.size(), 3);
        Settings off;
        for (const detail::Parameter& rule : strategy.options) off[rule.name] = "off";
        for (const Goal goal : strategy.goals) {
            const auto solver = with_options(strategy, off).prepare(instance, goal, {});
            EXPECT_EQ(run(solver->search(), {.engine = Engine::sequential}).nodes,
                      kernel.solve(instance, goal, "baseline").nodes)
                << name;
        }
        for (int number = 0; number < std::ssize(strategy.options); ++number) {
            Settings alone = off;
            alone[strategy.options[number].name] = "on";
            const auto solver =
                with_options(strategy, alone, true).prepare(instance, Goal::count, {});
            EXPECT_THAT(count_depths(solver->search(), {}).rules.at(number).cuts,
                        testing::Contains(testing::Gt(0)))
                << name << ' ' << number;
        }
    }
}

}  // namespace
}  // namespace coppice::test
