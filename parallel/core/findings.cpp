#include <coppice/parallel/core/findings.hpp>
#include <coppice/parallel/errors.hpp>

namespace coppice::detail {

void Findings::restart(std::optional<ObjectiveCode> bound) {
    bound_ = bound ? std::optional(oriented(*bound, minimises)) : std::nullopt;
    incumbent.set(bound_);
    solution.reset();
}

std::optional<ObjectiveCode> Findings::code() const {
    const std::optional<Score> score = incumbent.score();
    return score == bound_ ? std::nullopt : std::optional(oriented(*score, minimises));
}

std::optional<long double> Findings::objective() const {
    const std::optional<ObjectiveCode> best = code();
    if (!best) return std::nullopt;
    return has_real_objective ? real_of(*best) : static_cast<long double>(*best);
}

std::string Findings::packed_solution() {
    const std::scoped_lock lock(mutex);
    return solution ? solution->packed : std::string();
}

bool Tally::hit(const void* node, std::string packed) noexcept try {
    std::unique_ptr<Kept> kept = findings->keep ? nullptr : std::make_unique<Kept>();
    if (!kept) findings->keep(node, kept);
    kept->packed = std::move(packed);
    walked.hit = std::move(kept);
    return true;
} catch (...) {
    return fail(std::current_exception());
}

bool Tally::improve(const void* node, std::string packed, Score score) noexcept try {
    if (!findings->keep) return hit(node, {});
    improved_to = score;
    const std::scoped_lock lock(findings->mutex);
    if (findings->incumbent.is_beaten_by(score)) {
        findings->keep(node, findings->solution);
        findings->solution->packed = std::move(packed);
        findings->incumbent.set(score);
    }
    return false;
} catch (...) {
    return fail(std::current_exception());
}

void Tally::pack_improvement(std::string packed) const {
    const std::scoped_lock lock(findings->mutex);
    if (findings->solution && findings->incumbent.score() == improved_to) {
        findings->solution->packed = std::move(packed);
    }
}

bool Tally::deliver(const void* node, std::string packed) noexcept try {
    if (!findings->keep) return hit(node, {});
    const std::scoped_lock lock(findings->mutex);
    if (findings->divert) {
        findings->divert(std::move(packed));
    } else {
        findings->keep(node, findings->solution);
    }
    return false;
} catch (...) {
    return fail(std::current_exception());
}

bool Tally::carry(Count more) noexcept {
    Count& carried = walked.counts.solutions;
    if (findings->counts_wide && !__builtin_add_overflow(carried, more, &carried)) return false;
    return fail(std::make_exception_ptr(too_many_solutions(findings->counts_wide ? 128 : 64)));
}

bool Tally::refuse_weight() noexcept {
    return fail(std::make_exception_ptr(
        std::invalid_argument("weight() gave a value outside 0 to 2^64 - 1: it must be a count")));
}

bool Tally::refuse_objective(const char* member, bool is_real) noexcept {
    const std::string start = member + std::string("() gave ");
    return fail(is_real ? std::make_exception_ptr(std::invalid_argument(
                              start + "NaN or an infinite objective: look for a division by zero"))
                        : std::make_exception_ptr(TooLarge(
                              start + "a value that does not fit std::int64_t: return a double")));
}

bool Tally::fail(std::exception_ptr error) noexcept {
    if (!walked.has_ended()) walked.error = std::move(error);
    return true;
}

Walked Tally::report(std::uint64_t nodes) {
    walked.counts.nodes += nodes;
    if (__builtin_add_overflow(walked.counts.solutions, std::exchange(solutions, 0),
                               &walked.counts.solutions)) {
        fail(std::make_exception_ptr(too_many_solutions(128)));
    }
    hold.reset();
    return std::exchange(walked, {});
}

}  // namespace coppice::detail
