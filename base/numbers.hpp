// Numbers as people type them. Each parser throws UserError that says what was expected and what
// was found, for the caller to put a place in front of.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace coppice {

// Plain decimal. "010" is refused, since some would read it as eight.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
std::uint64_t parse_unsigned(std::string_view text, std::uint64_t least = 0);

// Finite, and the same in every locale.
double parse_real(std::string_view text, double least, double most);

// The value of a setting, if it is a number.
std::optional<double> number_in(std::string_view text);

// "10s", "1.5 min", "250ms", "2 hours", "1h30m", "50µs". Positive, with a unit, a year at most.
std::chrono::nanoseconds parse_duration(std::string_view text);

// "2GiB", "512 MB", "4g". Positive, with a unit.
std::uint64_t parse_bytes(std::string_view text);

// Text that those two read back exactly.
std::string spell_duration(std::chrono::nanoseconds duration);
std::string spell_bytes(std::uint64_t bytes);

// "5%" gives 0.05. The sign is required, since "0.05" and "5" could each mean either.
double parse_percentage(std::string_view text);

// `parse_integer` as a function of the text alone.
inline auto integer_in(int least, int most) {
    return
        [=](std::string_view text) { return static_cast<int>(parse_integer(text, least, most)); };
}

}  // namespace coppice
