#include <coppice/parallel/core/numbers.hpp>
#include <coppice/parallel/errors.hpp>

namespace coppice {

std::string to_string(WideCount count) {
    return (count < 10 ? "" : to_string(count / 10)) + static_cast<char>('0' + count % 10);
}

}  // namespace coppice

namespace coppice::detail {

Count add_counts(Count some, Count more) {
    if (__builtin_add_overflow(some, more, &some)) throw too_many_solutions(128);
    return some;
}

Result narrowed(const Totals& totals) {
    if (totals.solutions > UINT64_MAX) throw too_many_solutions(64);
    return {totals.status,
            totals.nodes,
            static_cast<std::uint64_t>(totals.solutions),
            totals.tasks,
            totals.threads_used,
            totals.threads_refused,
            totals.vector_nodes,
            totals.earlier_nodes,
            totals.earlier_seconds,
            totals.checkpoint_error,
            totals.table_bytes,
            totals.passes};
}

std::optional<Count> count_from(std::string_view decimal) {
    if (decimal.empty()) return std::nullopt;
    Count count = 0;
    for (const char digit : decimal) {
        if (digit < '0' || digit > '9' || __builtin_mul_overflow(count, 10, &count) ||
            __builtin_add_overflow(count, digit - '0', &count)) {
            return std::nullopt;
        }
    }
    return count;
}

}  // namespace coppice::detail
