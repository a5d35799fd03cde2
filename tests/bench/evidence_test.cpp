// Who is believed, claim by claim.
#include <coppice/bench/solving/evidence.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace coppice::bench {
namespace {

Claim count(const std::string& strategy, std::uint64_t solutions) {
    return {.strategy = strategy, .is_program = strategy == "program", .solutions = solutions};
}

Claim found(const std::string& strategy, std::uint64_t which) {
    Claim claim = count(strategy, 1);
    claim.digest = which;
    return claim;
}

Claim best(const std::string& strategy, std::int64_t objective, bool minimise = false) {
    Claim claim = found(strategy, objective);
    claim.objective = objective;
    if (!claim.is_program) claim.minimise = minimise;
    return claim;
}

Claim stopped(Claim claim) {
    claim.is_complete = false;
    return claim;
}

Claim parallel(Claim claim) {
    claim.is_parallel = true;
    return claim;
}

class EvidenceTest : public ::testing::Test {
protected:
    EvidenceTest() { kernel.strategies = {{"base", "", {Goal::count, Goal::first, Goal::best}}}; }

    void add_verifier() {
        kernel.verify = [](const Instance&, Goal, const Solution&) { return detail::Fault(); };
    }

    Evidence evidence_of(Goal goal, const std::vector<Claim>& claims) const {
        Evidence evidence(kernel, goal, &family);
        for (const Claim& claim : claims) evidence.add(claim);
        return evidence;
    }

    // A word for each claim, which must not depend on the order in which they came.
    std::string rulings(Goal goal, const std::vector<Claim>& claims) const {
        const auto words_after = [&](const std::vector<Claim>& order) {
            constexpr std::array vouchers{"nothing", "verifier", "known", "strategy"};
            std::string words;
            for (const Claim& claim : claims) {
                const Ruling ruling = evidence_of(goal, order).rule_on(claim);
                words += words.empty() ? "" : " ";
                words += ruling.fault     ? "WRONG"
                         : ruling.dispute ? "disputed"
                                          : vouchers[static_cast<int>(ruling.voucher)];
            }
            return words;
        };
        EXPECT_EQ(words_after({claims.rbegin(), claims.rend()}), words_after(claims));
        return words_after(claims);
    }

    Kernel kernel;
    Family family;
};

TEST_F(EvidenceTest, NoStrategyVouchesForItself) {
    EXPECT_EQ(rulings(Goal::count, {count("a", 9), parallel(count("a", 9))}), "nothing nothing");
    EXPECT_EQ(rulings(Goal::count, {count("base", 9)}), "nothing");
    EXPECT_EQ(rulings(Goal::count, {count("a", 9), count("b", 9)}), "strategy strategy");
    EXPECT_EQ(rulings(Goal::count, {count("a", 9), stopped(count("b", 9))}), "nothing nothing");
    EXPECT_EQ(rulings(Goal::any, {found("a", 1), found("b", 2)}), "nothing nothing");
}

TEST_F(EvidenceTest, TheBaselineIsBelievedAgainstAnyMajority) {
    EXPECT_EQ(rulings(Goal::count, {count("a", 8), count("b", 8), count("c", 9), count("base", 9)}),
              "WRONG WRONG strategy strategy");
    EXPECT_EQ(rulings(Goal::count, {count("base", 9), parallel(count("base", 7))}),
              "nothing WRONG");
    EXPECT_EQ(rulings(Goal::count, {count("base", 9), stopped(count("a", 10))}), "nothing WRONG");
}

TEST_F(EvidenceTest, WithoutItNobodyIs) {
    const std::vector claims{count("a", 8), count("b", 8), parallel(count("base", 9))};
    EXPECT_EQ(rulings(Goal::count, claims), "disputed disputed disputed");
    EXPECT_TRUE(evidence_of(Goal::count, claims).needs_baseline());
    EXPECT_FALSE(evidence_of(Goal::count, {count("a", 8), count("b", 8)}).needs_baseline());
    EXPECT_EQ(rulings(Goal::count, {count("base", 8), count("base", 9)}), "disputed disputed");
}

TEST_F(EvidenceTest, WhatAStoppedSearchFoundIsABound) {
    EXPECT_EQ(rulings(Goal::count, {count("program", 0), stopped(count("a", 5))}), "WRONG nothing");
    EXPECT_EQ(rulings(Goal::count, {count("program", 5), stopped(count("a", 5))}),
              "nothing nothing");
    EXPECT_EQ(rulings(Goal::best, {best("program", 4), stopped(best("a", 5))}), "WRONG nothing");
    EXPECT_EQ(rulings(Goal::best, {best("program", 4), stopped(best("a", 5, true))}),
              "nothing nothing");
}

TEST_F(EvidenceTest, AVerifiedSolutionRefutesEvenTheBaseline) {
    add_verifier();
    const std::vector claims{count("base", 0), found("a", 1)};
    EXPECT_EQ(rulings(Goal::first, claims), "WRONG verifier");
    EXPECT_FALSE(evidence_of(Goal::first, {count("b", 0), found("a", 1)}).needs_baseline());
}

TEST_F(EvidenceTest, ABetterOptimumRefutesOnlyIfItsWorthIsVerified) {
    add_verifier();
    EXPECT_EQ(rulings(Goal::best, {best("base", 4), best("a", 5)}), "disputed disputed");
    EXPECT_EQ(rulings(Goal::best, {best("base", 4, true), best("a", 5, true)}), "nothing WRONG");
    kernel.objective = [](const Instance&, const Solution&) { return 0; };
    EXPECT_EQ(rulings(Goal::best, {best("base", 4), best("a", 5)}), "WRONG nothing");
    EXPECT_EQ(rulings(Goal::best, {best("a", 5, true), best("program", 4)}), "WRONG nothing");
}

TEST_F(EvidenceTest, AFamilysPromiseIsKnown) {
    family.solvable = false;
    EXPECT_EQ(rulings(Goal::count, {count("base", 1), count("a", 0)}), "WRONG known");
    family.solvable = true;
    EXPECT_EQ(rulings(Goal::count, {count("base", 0), count("a", 3), stopped(count("b", 0))}),
              "WRONG nothing nothing");
}

TEST_F(EvidenceTest, WhichSolutionComesFirstMattersOnlyWhereItIsPromised) {
    add_verifier();
    const std::vector claims{found("base", 1), found("a", 2), found("program", 3)};
    EXPECT_EQ(rulings(Goal::first, claims), "verifier verifier verifier");
    kernel.has_one_first = true;
    EXPECT_EQ(rulings(Goal::first, claims), "verifier WRONG verifier");
    kernel.judge_wants_first = true;
    EXPECT_EQ(rulings(Goal::first, claims), "nothing WRONG WRONG");
}

}  // namespace
}  // namespace coppice::bench
