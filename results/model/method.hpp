// How a search is run: a strategy, and its settings.
#pragma once

#include <coppice/base/settings.hpp>
#include <coppice/parallel/traits.hpp>

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace coppice::results {

// A setting's name is its place in a record. These are fields of every record, null where they do
// not apply; `threads` is for each rank, and 1 for a sequential search.
inline constexpr std::array<std::string_view, 3> engine_settings{"threads", "depth", "ranks"};

// A method has this setting only when it is "off".
inline constexpr const char* simd_setting = "simd";

// Likewise, it has this one only when it is not the build that made the run.
inline constexpr const char* build_setting = "build";
inline constexpr const char* this_build = "this";

// Any other setting is a strategy's own, "options.NAME", so its name cannot clash with those.
inline constexpr std::string_view option_prefix = "options.";

struct Method {
    std::string strategy;
    std::optional<Engine> engine;  // none for an outside program
    Settings settings;

    // These say what kind each of the strategy's options is. They are no part of its identity.
    std::vector<std::string> rules = {};
    std::vector<std::string> defaulted = {};  // the other options, where nobody chose their values

    bool is_program() const { return !engine; }
    bool is_parallel() const { return engine && traits_of(*engine).is_parallel; }
    std::string_view engine_name() const { return engine ? name_of(*engine) : "program"; }

    // One of `engine_settings`.
    std::optional<int> number(const std::string& setting) const;

    bool allows_simd() const { return !settings.contains(simd_setting); }
    std::string_view simd() const { return allows_simd() ? "on" : "off"; }

    bool is_of_this_build() const { return !settings.contains(build_setting); }
    std::string build() const;

    void set(const std::string& setting, std::string value);
    Method without(const std::string& setting) const;

    // The strategy's own settings, without their prefix.
    Settings options() const;
    void set_options(const Settings& options);
    std::vector<std::string> rules_off() const;

    // Threads times ranks.
    int workers() const;

    auto identity() const { return std::tie(strategy, engine, settings); }
    bool operator==(const Method& other) const { return identity() == other.identity(); }
    auto operator<=>(const Method& other) const { return identity() <=> other.identity(); }
};

// With the settings that the engine has.
Method method_of(std::string strategy, Engine engine, int threads = 1, int depth = Options{}.depth,
                 int ranks = 1);

// "columns=7, rows=6"
std::string describe_settings(const Settings& settings);

// "cutoff depth 4"
std::string describe_engine(const Method& method);

// "2 threads", or "4 ranks × 2 threads"
std::string describe_workers(const Method& method);

// The strategy with the options that were set, any rule or `simd` that is off, and its build if
// that is another: "rules [reach=off]".
std::string describe_strategy(const Method& method);

// "bitboard", or for a parallel method "bitboard (steal, 2 threads)".
std::string describe(const Method& method);

}  // namespace coppice::results
