#include <coppice/base/units.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace coppice {
namespace {

struct Unit {
    double size;
    std::string_view name;
    double below;  // from here on, once rounded, the next unit takes over
};

std::string in_units(double value, std::span<const Unit> units, int digits = 3) {
    const Unit& unit = *std::find_if(units.begin(), units.end() - 1, [&](const Unit& candidate) {
        return std::abs(value) / candidate.size < candidate.below - 0.5;
    });
    return fmt::format("{} {}", format_significant(value / unit.size, digits), unit.name);
}

}  // namespace

std::string format_significant(double value, int digits) {
    if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
    // Rounding first, in decimal, settles the exponent: 9.996 is "10.0".
    const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
    const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
    if (exponent < -4 || exponent > 6) {
        return fmt::format("{}e{}", scientific.substr(0, scientific.find('e')), exponent);
    }
    const int decimals = digits - 1 - exponent;
    if (decimals >= 0) return fmt::format("{:.{}f}", value, decimals);
    const double step = std::pow(10.0, -decimals);
    return fmt::format("{:.0f}", std::round(value / step) * step);
}

std::string format_seconds(double seconds, int digits) {
    static constexpr std::array<Unit, 8> units{{{1e-9, "ns", 1000},
                                                {1e-6, "µs", 1000},
                                                {1e-3, "ms", 1000},
                                                {1, "s", 100},
                                                {60, "min", 100},
                                                {3600, "h", 48},
                                                {86400, "days", 366},
                                                {365.25 * 86400, "years", 0}}};
    return seconds == 0 ? "0 s" : in_units(seconds, units, digits);
}

std::string format_count(double count) {
    static constexpr std::array<Unit, 4> units{
        {{1e3, "k", 1000}, {1e6, "M", 1000}, {1e9, "G", 1000}, {1e12, "T", 0}}};
    if (std::abs(count) < 9999.5) return fmt::format("{:.0f}", count);
    return std::abs(count) < 999.5e12 ? in_units(count, units) : format_significant(count);
}

std::string format_in_full(std::uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string format_bytes(double bytes) {
    static constexpr std::array<Unit, 4> units{
        {{0x1p10, "KiB", 1000}, {0x1p20, "MiB", 1000}, {0x1p30, "GiB", 1000}, {0x1p40, "TiB", 0}}};
    return bytes < 1024 ? fmt::format("{:.0f} B", bytes) : in_units(bytes, units);
}

std::string format_percent(double share) {
    const double value = 100 * share;
    return fmt::format("{:.{}f}%", value, std::abs(value) < 9.95 ? 1 : 0);
}

}  // namespace coppice
