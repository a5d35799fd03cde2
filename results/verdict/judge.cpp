#include <coppice/results/verdict/judge.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace coppice::results {
namespace {

using Fault = std::optional<std::string>;

bool is_baseline(const Claim& claim, const Promises& promises) {
    const Method& method = claim.method;
    return method.strategy == promises.baseline && method.engine == Engine::sequential &&
           method.rules_off().size() == method.rules.size();
}

// A fault of the sequential search is the strategy's, so it discredits the parallel searches too.
// A fault in parallel may lie in what the threads share.
class Convictions {
public:
    void add(const Method& method) {
        searches_.insert({search_of(method, true), search_of(method, method.is_parallel())});
    }
    bool include(const Method& method) const {
        return !searches_.empty() && searches_.contains(search_of(method, method.is_parallel()));
    }

private:
    using Search = std::tuple<std::string, Settings, std::string, bool>;

    static Search search_of(const Method& method, bool is_parallel) {
        return {method.strategy, method.options(), method.build(), is_parallel};
    }

    std::set<Search> searches_;
};

std::string contrast(const Claim& claim, const Claim& other, const std::string& who) {
    const std::string goal =
        claim.goal == other.goal ? "" : fmt::format(", for the goal {},", name_of(other.goal));
    return fmt::format("it {}, but {}{} {}", says(claim), who, goal, says(other));
}

// One instance, at one stage of the ruling.
class Hearing {
public:
    Hearing(const Evidence& evidence, const Convictions& convictions)
        : promises_(evidence.promises), claims_(evidence.claims) {
        for (const Claim& claim : claims_) {
            if (claim.minimise) minimise_ = claim.minimise;
            if (claim.rejection || convictions.include(claim.method)) continue;
            credible_.push_back(&claim);
            if (claim.is_complete && is_baseline(claim, promises_)) baselines_.push_back(&claim);
        }
    }

    Fault by_proof(const Claim& claim) const {
        if (claim.rejection) return claim.rejection;
        if (Fault fault = by_known(claim)) return fault;
        const std::optional<bool> solvable = solvable_for(claim);
        const bool found_some = claim.tally.solutions > 0;
        if (solvable == !found_some && (found_some || claim.is_complete)) {
            return fmt::format("it {}, but the instance is known to have {}", says(claim),
                               found_some ? "no solution" : "a solution");
        }
        for (const Claim& other : claims_) {
            if (other.proven == 0 || solvable == false || !proves_more(other, claim)) continue;
            return contrast(claim, other, describe(other.method)) + ", which the verifier accepts";
        }
        return std::nullopt;
    }

    Fault by_baseline(const Claim& claim) const {
        for (const Claim* baseline : baselines_) {
            if (!conflict(claim, *baseline, promises_) || !is_believed(*baseline, claim)) continue;
            const bool is_tie =
                claim.goal == Goal::first && claim.proven > 0 && baseline->proven > 0;
            return contrast(claim, *baseline,
                            fmt::format("the baseline ({})", describe(baseline->method))) +
                   (is_tie ? "; both are valid, but only the first counts" : "");
        }
        return std::nullopt;
    }

    Fault by_bound(const Claim& claim) const {
        for (const Claim* other : credible_) {
            if (!other->is_complete && exceeds(*other, claim)) {
                return contrast(claim, *other, describe(other->method));
            }
        }
        return std::nullopt;
    }

    // Of a claim that nothing refutes.
    Ruling standing_of(const Claim& claim) const {
        if (contradicts_known(claim)) {
            const char* const how =
                proves_more(claim, known_for(claim))
                    ? "which the verifier accepts and which beats the known answer,"
                    : "but the known answer is";
            return {.dispute =
                        fmt::format("it {}, {} {}", says(claim), how, promises_.known->text)};
        }
        if (!claim.is_complete) return {};
        for (const Claim* other : credible_) {
            if (!conflict(claim, *other, promises_)) continue;
            return {.dispute =
                        contrast(claim, *other, describe(other->method)) + "; one of them is wrong",
                    .rival = other->method.strategy};
        }
        return {.voucher = voucher_of(claim)};
    }

private:
    // A family's promise is about the target or quota, which a goal with an objective ignores.
    std::optional<bool> solvable_for(const Claim& claim) const {
        return traits_of(claim.goal).has_objective ? std::nullopt : promises_.solvable;
    }

    // Whether what the verifier has confirmed of `found` is more than `whole` allows. It cannot
    // tell that a program wrote one solution in two ways, so of a program's it counts only one.
    bool proves_more(const Claim& found, const Claim& whole) const {
        const std::uint64_t most = found.method.is_program() ? 1 : found.proven;
        const Claim proof{
            .goal = found.goal,
            .tally = {std::min(found.proven, most), found.proven > 0 && promises_.verifies_objective
                                                        ? found.tally.objective
                                                        : std::nullopt},
            .minimise = minimise_};
        return exceeds(proof, whole);
    }

    Claim known_for(const Claim& claim) const {
        const KnownAnswer& known = *promises_.known;
        return {.goal = claim.goal,
                .tally = traits_of(claim.goal).has_objective ? Tally{1, known.objective()}
                                                             : Tally{known.count()},
                .minimise = minimise_};
    }

    bool contradicts_known(const Claim& claim) const {
        if (!promises_.known) return false;
        // A run of format 1 may hold a mistyped count that is negative.
        if (!traits_of(claim.goal).has_objective && promises_.known->text.starts_with('-'))
            return false;
        const Claim known = known_for(claim);
        return claim.is_complete ? claim.tally != known.tally : exceeds(claim, known);
    }

    // A known answer may be mistyped, or only the best so far.
    Fault by_known(const Claim& claim) const {
        const auto confirms = [this](const Claim& one) {
            return one.is_complete && !contradicts_known(one);
        };
        if (!contradicts_known(claim) || proves_more(claim, known_for(claim))) return std::nullopt;
        if (std::ranges::none_of(claims_, confirms)) return std::nullopt;
        return fmt::format("it {}, but the known answer is {}", says(claim), promises_.known->text);
    }

    // Not if it contradicts itself, nor against a valid solution that may well be better.
    bool is_believed(const Claim& baseline, const Claim& against) const {
        const std::string build = baseline.method.build();
        const auto contradicts = [&](const Claim* other) {
            return other->method.build() == build && conflict(baseline, *other, promises_);
        };
        const bool may_be_better =
            against.proven > 0 && against.tally.objective && exceeds(against, baseline);
        return against.method.build() == build && !may_be_better &&
               std::ranges::none_of(baselines_, contradicts);
    }

    // No search vouches for itself, and to have found some other solution says nothing of this one.
    static bool seconds(const Claim& other, const Claim& claim) {
        const bool is_another = traits_of(claim.goal).stops_at_hit && claim.tally.solutions > 0 &&
                                other.digest != claim.digest;
        return other.is_complete && other.goal == claim.goal && !is_another &&
               (other.method.strategy != claim.method.strategy ||
                other.method.rules_off() != claim.method.rules_off());
    }

    Voucher voucher_of(const Claim& claim) const {
        const bool is_one_solution =
            traits_of(claim.goal).stops_at_hit && claim.tally.solutions > 0;
        const bool must_be_first = claim.goal == Goal::first && promises_.judge_wants_first;
        if (is_one_solution && claim.proven > 0 && !must_be_first) return Voucher::verifier;
        // A program's `all` has no digest to compare, and the right number of solutions is not
        // enough.
        if (claim.goal == Goal::all && claim.method.is_program() &&
            claim.proven < claim.tally.solutions) {
            return Voucher::nothing;
        }
        if (solvable_for(claim) == false || (promises_.known && !is_one_solution))
            return Voucher::known;
        const auto is_second = [&](const Claim* other) { return seconds(*other, claim); };
        return std::ranges::any_of(credible_, is_second) ? Voucher::strategy : Voucher::nothing;
    }

    const Promises& promises_;
    const std::vector<Claim>& claims_;
    std::optional<bool> minimise_;  // which only a strategy knows
    std::vector<const Claim*> credible_;
    std::vector<const Claim*> baselines_;  // the credible and complete ones
};

}  // namespace

std::size_t Evidence::add(const Claim& claim) {
    const std::size_t position = std::ranges::find(claims, claim) - claims.begin();
    if (position == claims.size()) claims.push_back(claim);
    return position;
}

std::vector<Rulings> rule(std::span<const Evidence> instances) {
    std::vector<Rulings> rulings;
    for (const Evidence& evidence : instances) rulings.emplace_back(evidence.claims.size());
    Convictions convictions;
    // A conviction counts only from the next stage, so the order of the instances does not matter.
    const auto hear = [&](const auto& decide) {
        const Convictions earlier = convictions;
        for (std::size_t i = 0; i < instances.size(); ++i) {
            const Hearing hearing(instances[i], earlier);
            auto ruling = rulings[i].begin();
            for (const Claim& claim : instances[i].claims) {
                if (!ruling->fault) *ruling = decide(hearing, claim);
                if (ruling++->fault) convictions.add(claim.method);
            }
        }
    };
    for (const auto stage : {&Hearing::by_proof, &Hearing::by_baseline, &Hearing::by_bound}) {
        hear([=](const Hearing& hearing, const Claim& claim) {
            return Ruling{(hearing.*stage)(claim)};
        });
    }
    hear(std::mem_fn(&Hearing::standing_of));
    return rulings;
}

Rulings rule(const Evidence& instance) { return rule(std::span(&instance, 1)).front(); }

bool needs_baseline(const Evidence& instance) {
    const Hearing hearing(instance, {});
    bool is_open = false;
    for (const Claim& one : instance.claims) {
        if (is_baseline(one, instance.promises) && one.method.is_of_this_build()) return false;
        is_open = is_open || std::ranges::any_of(instance.claims, [&](const Claim& other) {
                      return conflict(one, other, instance.promises) && !hearing.by_proof(one) &&
                             !hearing.by_proof(other);
                  });
    }
    return is_open;
}

}  // namespace coppice::results
