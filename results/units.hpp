// Numbers and text for people to read. None of this depends on the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace coppice::results {

// Three significant digits, in a unit from nanoseconds to years: "1.25 ms".
std::string format_seconds(double seconds);
std::string format_seconds(double seconds, int digits);

// Whole below ten thousand, then three significant digits: "2057", "4.67 M".
std::string format_count(double count);

// "1.50 GiB"
std::string format_bytes(std::uint64_t bytes);

// Rounded to that many digits, without an exponent unless the value is huge or tiny.
std::string format_significant(double value, int digits = 3);

// The columns that UTF-8 text takes on a terminal.
std::size_t display_width(std::string_view text);

}  // namespace coppice::results
