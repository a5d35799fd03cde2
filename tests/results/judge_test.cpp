// Who is believed, claim by claim.
#include <coppice/results/verdict/judge.hpp>

#include "synthetic.hpp"

namespace coppice::results::synthetic {
namespace {

Claim count(const std::string& strategy, std::uint64_t solutions) {
    return {
        strategy == "program" ? program(strategy) : sequential(strategy), Goal::count, {solutions}};
}

Claim found(const std::string& strategy, std::uint64_t which) {
    Claim claim = count(strategy, 1);
    claim.digest = which;
    return claim;
}

Claim best(const std::string& strategy, std::int64_t objective, bool minimise = false) {
    Claim claim = found(strategy, objective);
    claim.tally.objective = objective;
    if (!claim.method.is_program()) claim.minimise = minimise;
    return claim;
}

Claim stopped(Claim claim) {
    claim.is_complete = false;
    return claim;
}

Claim parallel(Claim claim) {
    claim.method.engine = Engine::steal;
    return claim;
}

Claim with_rule(Claim claim, const std::string& state) {
    claim.method = with_options(claim.method, {{"cut", state}});
    return claim;
}

std::string words_for(const Rulings& rulings) {
    constexpr std::array vouchers{"nothing", "verifier", "known", "strategy"};
    std::string words;
    for (const Ruling& ruling : rulings) {
        words += words.empty() ? "" : " ";
        words += ruling.fault     ? "WRONG"
                 : ruling.dispute ? "disputed"
                                  : vouchers[static_cast<int>(ruling.voucher)];
    }
    return words;
}

class Judge : public ::testing::Test {
protected:
    Evidence evidence_of(Goal goal, std::vector<Claim> claims) const {
        for (Claim& claim : claims) {
            claim.goal = goal;
            if (has_verifier && goal != Goal::count) claim.proven = claim.tally.solutions;
        }
        return {promises, claims};
    }

    // A word for each claim, which must not depend on the order in which they came.
    std::string rulings(Goal goal, const std::vector<Claim>& claims) const {
        const Rulings backwards = rule(evidence_of(goal, {claims.rbegin(), claims.rend()}));
        std::string words = words_for(rule(evidence_of(goal, claims)));
        EXPECT_EQ(words_for({backwards.rbegin(), backwards.rend()}), words);
        return words;
    }

    // Of the first instance, given the second.
    std::string rulings_beside(Goal goal, const std::vector<Claim>& first,
                               const std::vector<Claim>& second) const {
        const std::array instances{evidence_of(goal, first), evidence_of(goal, second),
                                   evidence_of(goal, first)};
        const std::vector<Rulings> all = rule(instances);
        EXPECT_EQ(words_for(all.front()), words_for(all.back()));
        return words_for(all.front());
    }

    Promises promises{"base"};
    bool has_verifier = false;
};

TEST_F(Judge, NoStrategyVouchesForItself) {
    EXPECT_EQ(rulings(Goal::count, {count("a", 9), parallel(count("a", 9))}), "nothing nothing");
    EXPECT_EQ(rulings(Goal::count, {count("base", 9)}), "nothing");
    EXPECT_EQ(rulings(Goal::count, {count("a", 9), count("b", 9)}), "strategy strategy");
    EXPECT_EQ(rulings(Goal::count, {count("a", 9), stopped(count("b", 9))}), "nothing nothing");
    EXPECT_EQ(rulings(Goal::any, {found("a", 1), found("b", 2)}), "nothing nothing");
}

TEST_F(Judge, TheBaselineIsBelievedAgainstAnyMajority) {
    EXPECT_EQ(rulings(Goal::count, {count("a", 8), count("b", 8), count("c", 9), count("base", 9)}),
              "WRONG WRONG strategy strategy");
    EXPECT_EQ(rulings(Goal::count, {count("base", 9), parallel(count("base", 7))}),
              "nothing WRONG");
    EXPECT_EQ(rulings(Goal::count, {count("base", 9), stopped(count("a", 10))}), "nothing WRONG");
}

TEST_F(Judge, WithoutItNobodyIs) {
    const std::vector claims{count("a", 8), count("b", 8), parallel(count("base", 9))};
    EXPECT_EQ(rulings(Goal::count, claims), "disputed disputed disputed");
    EXPECT_TRUE(needs_baseline(evidence_of(Goal::count, claims)));
    EXPECT_FALSE(needs_baseline(evidence_of(Goal::count, {count("a", 8), count("b", 8)})));
    EXPECT_EQ(rulings(Goal::count, {count("base", 8), count("base", 9)}), "disputed disputed");
}

TEST_F(Judge, WhatAStoppedSearchFoundIsABound) {
    EXPECT_EQ(rulings(Goal::count, {count("program", 0), stopped(count("a", 5))}), "WRONG nothing");
    EXPECT_EQ(rulings(Goal::count, {count("program", 5), stopped(count("a", 5))}),
              "nothing nothing");
    EXPECT_EQ(rulings(Goal::best, {best("program", 4), stopped(best("a", 5))}), "WRONG nothing");
    EXPECT_EQ(rulings(Goal::best, {best("program", 4), stopped(best("a", 5, true))}),
              "nothing nothing");
}

TEST_F(Judge, AVerifiedSolutionRefutesEvenTheBaseline) {
    has_verifier = true;
    const std::vector claims{count("base", 0), found("a", 1)};
    EXPECT_EQ(rulings(Goal::first, claims), "WRONG verifier");
    EXPECT_FALSE(needs_baseline(evidence_of(Goal::first, {count("b", 0), found("a", 1)})));
}

TEST_F(Judge, ABetterOptimumRefutesOnlyIfItsWorthIsVerified) {
    has_verifier = true;
    EXPECT_EQ(rulings(Goal::best, {best("base", 4), best("a", 5)}), "disputed disputed");
    EXPECT_EQ(rulings(Goal::best, {best("base", 4, true), best("a", 5, true)}), "nothing WRONG");
    promises.verifies_objective = true;
    EXPECT_EQ(rulings(Goal::best, {best("base", 4), best("a", 5)}), "WRONG nothing");
    EXPECT_EQ(rulings(Goal::best, {best("a", 5, true), best("program", 4)}), "WRONG nothing");
}

TEST_F(Judge, AFamilysPromiseIsKnown) {
    promises.solvable = false;
    EXPECT_EQ(rulings(Goal::count, {count("base", 1), count("a", 0)}), "WRONG known");
    promises.solvable = true;
    EXPECT_EQ(rulings(Goal::count, {count("base", 0), count("a", 3), stopped(count("b", 0))}),
              "WRONG nothing nothing");
}

TEST_F(Judge, WhichSolutionComesFirstMattersOnlyWhereItIsPromised) {
    has_verifier = true;
    const std::vector claims{found("base", 1), found("a", 2), found("program", 3)};
    EXPECT_EQ(rulings(Goal::first, claims), "verifier verifier verifier");
    promises.has_one_first = true;
    EXPECT_EQ(rulings(Goal::first, claims), "verifier WRONG verifier");
    promises.judge_wants_first = true;
    EXPECT_EQ(rulings(Goal::first, claims), "nothing WRONG WRONG");
}

TEST_F(Judge, TheBaselineIsBelievedOnlyWithItsRulesOff) {
    const Claim pruned = with_rule(count("base", 64), "on");
    EXPECT_EQ(rulings(Goal::count, {pruned, count("a", 32)}), "disputed disputed");
    EXPECT_TRUE(needs_baseline(evidence_of(Goal::count, {pruned, count("a", 32)})));
    EXPECT_EQ(rulings(Goal::count, {pruned, count("a", 32), with_rule(count("base", 64), "off")}),
              "strategy WRONG strategy");
    EXPECT_EQ(rulings(Goal::count, {pruned, with_rule(count("base", 65), "off")}), "WRONG nothing");
}

TEST_F(Judge, AnOptionThatIsOffIsNoRule) {
    Claim choosy = with_rule(count("base", 64), "on");
    choosy.method.set_options({{"restarts", "off"}});
    EXPECT_EQ(rulings(Goal::count, {choosy, count("a", 32)}), "disputed disputed");
}

TEST_F(Judge, AMethodThatIsWrongElsewhereDisputesNothing) {
    const std::vector open{count("a", 9), count("hasty", 8), parallel(count("hasty", 8))};
    EXPECT_EQ(rulings_beside(Goal::count, open, {count("base", 5), count("hasty", 5)}),
              "disputed disputed disputed");
    EXPECT_EQ(rulings_beside(Goal::count, open, {count("base", 5), count("hasty", 4)}),
              "nothing disputed disputed");
    EXPECT_EQ(rulings_beside(Goal::count, open, {count("base", 5), parallel(count("hasty", 4))}),
              "disputed disputed disputed");
}

TEST_F(Judge, NorDoesItConvictOrVouch) {
    promises.solvable = true;
    const std::vector misses{count("base", 0)};
    EXPECT_EQ(rulings_beside(Goal::count, {count("base", 8), count("a", 9)}, misses),
              "disputed nothing");
    EXPECT_EQ(rulings_beside(Goal::count, {count("base", 9), count("a", 9)}, misses),
              "strategy nothing");
    EXPECT_EQ(rulings_beside(Goal::count, {stopped(count("base", 10)), count("a", 9)}, misses),
              "nothing nothing");
}

TEST_F(Judge, AKnownAnswerRefutesOnlyOnceASearchConfirmsIt) {
    promises.known = 9;
    EXPECT_EQ(rulings(Goal::count, {count("a", 8)}), "disputed");
    EXPECT_EQ(rulings(Goal::count, {count("base", 8), count("a", 9)}), "WRONG known");
    has_verifier = true;
    EXPECT_EQ(rulings(Goal::first, {found("a", 1)}), "disputed");
}

TEST_F(Judge, TheRightNumberOfSolutionsDoesNotVerifyAProgram) {
    const std::vector claims{count("base", 92), count("program", 92)};
    EXPECT_EQ(rulings(Goal::all, claims), "strategy nothing");
    has_verifier = true;
    EXPECT_EQ(rulings(Goal::all, claims), "strategy strategy");
}

TEST_F(Judge, GoalsAreHeldToEachOtherExceptForBest) {
    const auto beside_a_count = [&](Goal goal, std::uint64_t solutions) {
        Claim other = count("a", solutions);
        other.goal = goal;
        return words_for(rule(Evidence{promises, {count("base", 5), other}}));
    };
    EXPECT_EQ(beside_a_count(Goal::first, 1), "nothing nothing");
    EXPECT_EQ(beside_a_count(Goal::first, 0), "nothing WRONG");
    EXPECT_EQ(beside_a_count(Goal::all, 1), "nothing WRONG");
    EXPECT_EQ(beside_a_count(Goal::best, 0), "nothing nothing");
}

TEST_F(Judge, ARepeatMayDifferOnlyAsItsGoalAllows) {
    const auto change = [&](Goal goal, const Claim& before, const Claim& after) {
        const Evidence evidence = evidence_of(goal, {before, after});
        return change_between(evidence.claims[0], evidence.claims[1], promises);
    };
    EXPECT_EQ(change(Goal::first, found("a", 1), parallel(found("a", 2))), Change::answer);
    EXPECT_EQ(change(Goal::any, found("a", 1), parallel(found("a", 2))), Change::none);
    EXPECT_EQ(change(Goal::any, found("a", 1), found("a", 2)), Change::tie);
    Claim counted = count("a", 9);
    counted.nodes = 100;
    EXPECT_EQ(change(Goal::count, counted, count("a", 9)), Change::none);
    Claim longer = counted;
    longer.nodes = 101;
    EXPECT_EQ(change(Goal::count, counted, longer), Change::nodes);
}

}  // namespace
}  // namespace coppice::results::synthetic
