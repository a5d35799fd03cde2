#include <coppice/base/error.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <span>

namespace coppice {
namespace {

struct Suffix {
    std::string_view spellings;  // each between spaces
    double size;
};

constexpr double second = 1e9;
constexpr double year = 366 * 86400 * second;

constexpr auto time_units = std::to_array<Suffix>({
    {" ns nsec nanosecond nanoseconds ", 1},
    {" us \u00b5s \u03bcs usec microsecond microseconds ", 1e3},
    {" ms msec msecs millisecond milliseconds ", 1e6},
    {" s sec secs second seconds ", second},
    {" m min mins minute minutes ", 60 * second},
    {" h hr hrs hour hours ", 3600 * second},
    {" d day days ", 86400 * second},
});

constexpr auto byte_units = std::to_array<Suffix>({
    {" b byte bytes ", 1},
    {" kb ", 1e3},
    {" mb ", 1e6},
    {" gb ", 1e9},
    {" tb ", 1e12},
    {" k ki kib ", 0x1p10},
    {" m mi mib ", 0x1p20},
    {" g gi gib ", 0x1p30},
    {" t ti tib ", 0x1p40},
});

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool has_leading_zero(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    return text.size() > 1 && text[0] == '0' && is_digit(text[1]);
}

[[noreturn]] void refuse(std::string_view expected, std::string_view text) {
    throw UserError("expected {}, found {}{}", expected, text.empty() ? "nothing" : quote(text),
                    has_leading_zero(text) ? "; leave out the leading zero" : "");
}

template <class Number>
std::optional<Number> to_number(std::string_view text) {
    if (text.empty() || has_leading_zero(text)) return std::nullopt;
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    Number value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

// Removes the first `length` bytes and the spaces after them.
std::string_view take(std::string_view& text, std::size_t length) {
    const std::string_view front = text.substr(0, length);
    text = trim(text.substr(front.size()));
    return front;
}

// Removes a number and its unit from the front of the text. Gives their product and the unit.
std::optional<std::pair<double, double>> take_quantity(std::string_view& text,
                                                       std::span<const Suffix> units) {
    const auto number = to_number<double>(take(text, text.find_first_not_of("0123456789.")));
    const std::string name = lower_case(take(text, text.find_first_of("0123456789. ")));
    for (const Suffix& unit : units) {
        if (number && unit.spellings.find(' ' + name + ' ') != std::string_view::npos) {
            return std::pair(*number * unit.size, unit.size);
        }
    }
    return std::nullopt;
}

}  // namespace

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
    const auto value = to_number<std::int64_t>(text);
    if (value && *value >= least && *value <= most) return *value;
    refuse(fmt::format("an integer from {} to {}", least, most), text);
}

std::uint64_t parse_unsigned(std::string_view text, std::uint64_t least) {
    const auto value = to_number<std::uint64_t>(text);
    if (value && *value >= least) return *value;
    refuse(
        fmt::format("an integer from {} to {}", least, std::numeric_limits<std::uint64_t>::max()),
        text);
}

double parse_real(std::string_view text, double least, double most) {
    const auto value = to_number<double>(text);
    // Adding zero turns -0 into 0.
    if (value && std::isfinite(*value) && *value >= least && *value <= most) return *value + 0.0;
    refuse(fmt::format("a number from {} to {}", least, most), text);
}

std::optional<double> number_in(std::string_view text) {
    const std::optional<double> value = to_number<double>(text);
    return value && std::abs(*value) < 1e100 ? value : std::nullopt;
}

std::chrono::nanoseconds parse_duration(std::string_view text) {
    std::string_view rest = trim(text);
    double total = 0;
    double previous_unit = year;
    do {
        // A later part may be padded, as in "1m05s".
        if (previous_unit < year && has_leading_zero(rest)) rest.remove_prefix(1);
        const auto part = take_quantity(rest, time_units);
        if (!part || part->second >= previous_unit) {
            refuse("a duration with its unit, such as 250ms, 10s or 1h30m", text);
        }
        total += part->first;
        previous_unit = part->second;
    } while (!rest.empty());
    if (total < 1 || total > year) refuse("a duration from 1ns to a year", text);
    return std::chrono::nanoseconds(std::llround(total));
}

std::uint64_t parse_bytes(std::string_view text) {
    std::string_view rest = trim(text);
    const auto size = take_quantity(rest, byte_units);
    if (!size || !rest.empty()) refuse("a size with its unit, such as 512MB or 2GiB", text);
    if (size->first < 1 || size->first > 0x1p50) refuse("a size from 1B to 1024TiB", text);
    return std::llround(size->first);
}

std::string spell_duration(std::chrono::nanoseconds duration) {
    std::int64_t count = duration.count();
    for (const char* unit : {"ns", "us", "ms"}) {
        if (count % 1000 != 0) return fmt::format("{}{}", count, unit);
        count /= 1000;
    }
    return fmt::format("{}s", count);
}

std::string spell_bytes(std::uint64_t bytes) { return fmt::format("{}B", bytes); }

double parse_percentage(std::string_view text) {
    std::string_view rest = text;
    const auto number = to_number<double>(take(rest, rest.find_first_not_of("0123456789.")));
    if (!number || rest != "%") refuse("a percentage with its sign, such as 5%", text);
    return *number / 100;
}

}  // namespace coppice
