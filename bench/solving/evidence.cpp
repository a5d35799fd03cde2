#include <coppice/base/fingerprint.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/evidence.hpp>
#include <coppice/bench/solving/verify.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::bench {
namespace {

using results::Voucher;

std::string says(const Claim& claim) {
    if (claim.is_complete) return fmt::format("answers \"{}\"", claim.summary);
    if (claim.objective) return fmt::format("had reached {} when it was stopped", *claim.objective);
    return fmt::format("had found {} when it was stopped", counted(claim.solutions, "solution"));
}

std::string contrast(const Claim& claim, const std::string& who, const Claim& other) {
    return fmt::format("it {}, but {} {}", says(claim), who, says(other));
}

std::string who_made(const Claim& claim) {
    return claim.strategy + (claim.rules_off.empty() ? "" : " without " + listed(claim.rules_off)) +
           (claim.build == results::this_build ? "" : " in the build " + claim.build);
}

bool is_same_search(const Claim& one, const Claim& other) {
    return one.strategy == other.strategy && one.rules_off == other.rules_off;
}

}  // namespace

std::optional<Claim> claim_of(const Method& method, const Measurement& measured) {
    if (outcome_of(measured.status) == results::Outcome::failed || !measured.solutions) return {};
    const bool is_bare = measured.objective && !measured.answer;
    const std::string answer =
        is_bare ? std::to_string(*measured.objective) : measured.answer.value_or("");
    return Claim{method.strategy,
                 method.is_program(),
                 method.is_parallel(),
                 measured.is_complete(),
                 *measured.solutions,
                 measured.objective,
                 measured.minimise,
                 on_one_line(answer),
                 fingerprint(trim(answer)),
                 method.rules_off(),
                 is_bare,
                 method.build()};
}

std::optional<Claim> claim_of(const results::Reference& reference) {
    const Engine engine = reference.parallel.value_or(false) ? Engine::steal : Engine::sequential;
    return claim_of({reference.strategy, engine}, {.status = reference.status,
                                                   .solutions = reference.solutions,
                                                   .answer = reference.answer,
                                                   .objective = reference.objective,
                                                   .minimise = reference.minimise});
}

// A goal with an objective ignores the target or quota that a family's promise is about.
Evidence::Evidence(const Kernel& kernel, Goal goal, const Family* family)
    : kernel_(&kernel),
      goal_(&traits_of(goal)),
      solvable_(family && !goal_->has_objective ? family->solvable : std::nullopt) {}

void Evidence::add(const std::optional<Claim>& claim) {
    if (!claim || std::ranges::count(claims_, *claim) > 0) return;
    claims_.push_back(*claim);
    if (claim->minimise) minimise_ = claim->minimise;
}

void Evidence::add(const results::StoredInstance& instance) {
    known_ = instance.known;
    add(claim_of(instance.reference));
    if (!instance.other_references) return;
    for (const results::Reference& other : *instance.other_references) add(claim_of(other));
}

bool Evidence::is_baseline(const Claim& claim) const {
    const Strategy& baseline = kernel_->strategies.front();
    const auto rules = std::ranges::count_if(baseline.options, &detail::Parameter::is_rule);
    return claim.strategy == baseline.name && !claim.is_parallel &&
           std::ssize(claim.rules_off) >= rules;
}

// Older runs do not say which way is better.
bool Evidence::is_better(const Claim& claim, const Claim& other) const {
    if (!claim.objective || !other.objective || !minimise_) return false;
    return *minimise_ ? claim.objective < other.objective : claim.objective > other.objective;
}

bool Evidence::exceeds(const Claim& found, const Claim& complete) const {
    return complete.is_complete &&
           (found.solutions > complete.solutions || is_better(found, complete));
}

bool Evidence::conflict(const Claim& one, const Claim& other) const {
    if (!one.is_complete || !other.is_complete) return exceeds(one, other) || exceeds(other, one);
    if (one.solutions != other.solutions || one.objective != other.objective) return true;
    if (one.digest == other.digest || one.solutions == 0) return false;
    // Of a program's `all`, only the number of solutions is known.
    if (goal_->goal == Goal::all) return !one.is_program && !other.is_program;
    if (goal_->goal != Goal::first) return false;
    if (one.is_program || other.is_program) return kernel_->judge_wants_first;
    return kernel_->has_one_first || (is_same_search(one, other) && one.build == other.build);
}

// To have found some other solution says nothing of this one.
bool Evidence::vouches_for(const Claim& other, const Claim& claim) const {
    const bool is_another =
        goal_->stops_at_hit && claim.solutions > 0 && other.digest != claim.digest;
    return other.is_complete && !is_same_search(other, claim) && !is_another &&
           !conflict(other, claim);
}

Claim Evidence::known_claim() const {
    const auto count = static_cast<std::uint64_t>(*known_);
    if (goal_->has_objective) return {.solutions = 1, .objective = known_};
    return {.solutions = goal_->keeps_solution ? std::min<std::uint64_t>(count, 1) : count};
}

bool Evidence::contradicts_known(const Claim& claim) const {
    if (!known_) return false;
    const Claim known = known_claim();
    const bool differs = claim.solutions != known.solutions || claim.objective != known.objective;
    return claim.is_complete ? differs : exceeds(claim, known);
}

// What is published may be only the best so far.
bool Evidence::is_proven_beyond_known(const Claim& claim) const {
    return exceeds(claim, known_claim()) && goal_->keeps_solution && kernel_->verify &&
           !claim.is_bare && (!goal_->has_objective || kernel_->objective);
}

// A known answer may be mistyped, and a record marked wrong loses its time for good. So a known
// answer refutes a claim only once some search has confirmed it.
Evidence::Fault Evidence::against_known(const Claim& claim) const {
    const auto confirms = [this](const Claim& one) {
        return one.is_complete && !contradicts_known(one);
    };
    if (!contradicts_known(claim) || is_proven_beyond_known(claim)) return std::nullopt;
    if (std::ranges::none_of(claims_, confirms)) return std::nullopt;
    return fmt::format("it {}, but the known answer is {}", says(claim), *known_);
}

Evidence::Fault Evidence::against_proof(const Claim& claim) const {
    if (Fault fault = against_known(claim)) return fault;
    const bool found_some = claim.solutions > 0;
    if (solvable_ && *solvable_ != found_some && (found_some || claim.is_complete)) {
        return fmt::format("it {}, but the instance is known to have {}", says(claim),
                           *solvable_ ? "a solution" : "no solution");
    }
    if (!goal_->keeps_solution || !kernel_->verify || solvable_ == false) return std::nullopt;
    for (const Claim& other : claims_) {
        // Without the kernel's own `objective`, a solution's claimed value cannot be verified.
        if (!exceeds(other, claim) || other.is_bare || (found_some && !kernel_->objective))
            continue;
        return contrast(claim, who_made(other), other) + ", which the verifier accepts";
    }
    return std::nullopt;
}

// A baseline that contradicts itself is not believed.
const Claim* Evidence::believed(const std::string& build) const {
    const Claim* baseline = nullptr;
    for (const Claim& claim : claims_) {
        if (!is_baseline(claim) || !claim.is_complete || claim.build != build) continue;
        if (against_proof(claim) || (baseline && conflict(*baseline, claim))) return nullptr;
        baseline = &claim;
    }
    return baseline;
}

Evidence::Fault Evidence::against_baseline(const Claim& claim) const {
    if (Fault fault = against_proof(claim)) return fault;
    const Claim* baseline = believed(claim.build);
    if (!baseline || !conflict(claim, *baseline)) return std::nullopt;
    // Nor is it believed against a valid solution that may well be better.
    if (kernel_->verify && !claim.is_bare && is_better(claim, *baseline)) return std::nullopt;
    return contrast(claim, fmt::format("the baseline ({})", who_made(*baseline)), *baseline);
}

Evidence::Fault Evidence::against_bounds(const Claim& claim) const {
    if (Fault fault = against_baseline(claim)) return fault;
    for (const Claim& other : claims_) {
        if (other.is_complete || !exceeds(other, claim) || against_baseline(other)) continue;
        return contrast(claim, who_made(other), other);
    }
    return std::nullopt;
}

Ruling Evidence::rule_on(const Claim& claim) const {
    Ruling ruling{against_bounds(claim)};
    if (ruling.fault) return ruling;
    if (contradicts_known(claim)) {
        const char* const how = is_proven_beyond_known(claim)
                                    ? "which the verifier accepts and which beats the known answer,"
                                    : "but the known answer is";
        return {.dispute = fmt::format("it {}, {} {}", says(claim), how, *known_)};
    }
    if (!claim.is_complete) return ruling;
    bool is_seconded = false;
    for (const Claim& other : claims_) {
        if (conflict(claim, other) && !against_bounds(other)) {
            return {.dispute = contrast(claim, who_made(other), other) + "; one of them is wrong"};
        }
        is_seconded = is_seconded || vouches_for(other, claim);
    }
    if (claim.solutions > 0 && verifier_suffices(*kernel_, goal_->goal)) {
        ruling.voucher = Voucher::verifier;
    } else if (solvable_ == false || (known_ && (claim.solutions == 0 || !goal_->stops_at_hit))) {
        ruling.voucher = Voucher::known;
    } else if (is_seconded) {
        ruling.voucher = Voucher::strategy;
    }
    return ruling;
}

bool Evidence::needs_baseline() const {
    const auto is_baselines = [this](const Claim& claim) {
        return is_baseline(claim) && claim.build == results::this_build;
    };
    if (!kernel_->strategies.front().offers(goal_->goal)) return false;
    if (std::ranges::any_of(claims_, is_baselines)) return false;
    return std::ranges::any_of(claims_, [this](const Claim& one) {
        return std::ranges::any_of(claims_, [&](const Claim& other) {
            return conflict(one, other) && !against_proof(one) && !against_proof(other);
        });
    });
}

void mark_wrong(Measurement& measured, std::string why) {
    constexpr std::size_t kept_answer_bytes = 4096;
    measured.status = RecordStatus::wrong_answer;
    measured.message = std::move(why);
    if (measured.answer) measured.answer = measured.answer->substr(0, kept_answer_bytes);
    measured.iterations.reset();
    measured.seconds.reset();
    measured.cpu_seconds.reset();
}

}  // namespace coppice::bench
