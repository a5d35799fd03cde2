// Counts and known answers as text.
#pragma once

#include <coppice/base/objective.hpp>
#include <coppice/parallel/options.hpp>

namespace coppice::results {

// Throws UserError.
WideCount parse_count(std::string_view text);

// A count or a best objective, as the goal has it. No one type of number holds both.
struct KnownAnswer {
    std::string text;

    KnownAnswer() = default;
    KnownAnswer(std::int64_t whole) : text(std::to_string(whole)) {}
    explicit KnownAnswer(std::string digits) : text(std::move(digits)) {}

    // These throw UserError if it is the other kind.
    WideCount count() const { return parse_count(text); }
    ObjectiveValue objective() const { return parse_objective(text); }

    bool operator==(const KnownAnswer&) const = default;
};

}  // namespace coppice::results
