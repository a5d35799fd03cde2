// Numbers for people to read. None of this depends on the locale.
#pragma once

#include <cstdint>
#include <string>

namespace coppice {

// In a unit from nanoseconds to years: "1.25 ms".
std::string format_seconds(double seconds, int digits = 3);

// Whole below ten thousand, then three significant digits: "2057", "4.67 M".
std::string format_count(double count);

// "49,597,632"
std::string format_in_full(std::uint64_t count);

// "1.50 GiB"
std::string format_bytes(double bytes);

// 0.052 is "5.2%".
std::string format_percent(double share);

// Rounded to that many digits, without an exponent unless the value is huge or tiny.
std::string format_significant(double value, int digits = 3);

}  // namespace coppice
