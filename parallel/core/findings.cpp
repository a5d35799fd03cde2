#include <coppice/parallel/core/findings.hpp>
#include <coppice/parallel/errors.hpp>

namespace coppice::detail {

void Findings::restart(std::optional<Objective> bound) {
    bound_ = bound ? std::optional(oriented(*bound, minimises)) : std::nullopt;
    incumbent.set(bound_);
    solution.reset();
}

std::optional<Objective> Findings::objective() const {
    const std::optional<Score> score = incumbent.score();
    return score == bound_ ? std::nullopt : std::optional(oriented(*score, minimises));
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

bool Tally::carry() noexcept {
    if (!findings->counts_wide) return fail(std::make_exception_ptr(too_many_solutions(64)));
    walked.counts.solutions += Count{1} << 64;
    return false;
}

bool Tally::refuse_weight() noexcept {
    return fail(std::make_exception_ptr(
        std::invalid_argument("weight() gave a value outside 0 to 2^64 - 1: it must be a count")));
}

bool Tally::refuse_objective() noexcept {
    return fail(std::make_exception_ptr(
        TooLarge("objective() gave a value that does not fit std::int64_t: shift or scale it")));
}

bool Tally::fail(std::exception_ptr error) noexcept {
    if (!walked.has_ended()) walked.error = std::move(error);
    return true;
}

Walked Tally::report(std::uint64_t nodes) {
    walked.counts.nodes += nodes;
    walked.counts.solutions += std::exchange(solutions, 0);
    return std::exchange(walked, {});
}

}  // namespace coppice::detail
