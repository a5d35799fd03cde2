#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/suite/case_keys.hpp>
#include <coppice/bench/suite/field.hpp>
#include <coppice/bench/suite/keys.hpp>

namespace coppice::bench {
namespace {

using Shape = SuiteKey::Shape;

constexpr int max_ranks = 4096;

auto unsigned_from(std::uint64_t least) {
    return [=](std::string_view text) { return parse_unsigned(text, least); };
}

std::string parse_thread_count(std::string_view text) {
    return text == every_core ? std::string(text)
                              : std::to_string(parse_integer(text, 1, max_threads));
}

std::string spell_switch(bool is_on) { return is_on ? "on" : "off"; }

// A member of CaseSettings. `spell` gives text that `parse` reads back.
template <class Value, class Parse, class Spell = std::string (*)(const std::uint64_t&)>
SuiteKey case_setting(
    std::string name, std::string placeholder, std::string help, Value CaseSettings::*member,
    Parse parse, Spell spell = [](const std::uint64_t& n) { return std::to_string(n); }) {
    SuiteKey key{std::move(name), Shape::one, std::move(placeholder), std::move(help)};
    key.parse = [=](std::string_view text, CaseSettings& into) { into.*member = parse(text); };
    key.spell = [=](const CaseSettings& settings) {
        const std::optional value(settings.*member);
        return value ? std::optional(spell(*value)) : std::nullopt;
    };
    key.default_value = key.spell({}).value_or("");
    return key;
}

// A list of values for one setting of the methods, on the engines for which `applies` holds.
template <class Parse>
SuiteKey method_setting(const std::string& name, const std::string& setting, std::string help,
                        std::string default_value, bool EngineTraits::*applies, Parse parse) {
    const auto read = [=](const Field& list, CaseDraft& into) {
        const auto spelt = [&](const Field& item) { return fmt::to_string(parse(item.scalar())); };
        into.sweeps.push_back({setting, list.distinct(spelt), applies});
    };
    return {name, Shape::list, "N,...", std::move(help), std::move(default_value), read};
}

void read_simd(const Field& list, CaseDraft& into) {
    const auto spelt = [](const Field& item) { return spell_switch(parse_switch(item.scalar())); };
    into.sweeps.push_back({results::simd_setting, list.distinct(spelt)});
}

SuiteKey also_called(std::string alias, SuiteKey key) {
    key.alias = std::move(alias);
    return key;
}

}  // namespace

const std::vector<SuiteKey>& suite_keys() {
    // clang-format off
    static const std::vector<SuiteKey> keys{
        {"kernel", Shape::one, "NAME", "Run one case, described by the options below, instead of a SUITE", "", read_kernel},
        {.name = "name", .read = read_name},
        {"family", Shape::one, "NAME", "Family of generated instances; default: the kernel's first", "", read_family},
        {"set", Shape::table, "NAME=VALUE,...", "Set a parameter of the family; several values make a sweep", "", read_sweep},
        {"instances", Shape::one, "N", "Instances per point of the sweep", "10", read_instance_count},
        {"files", Shape::repeated, "PATTERN ...", "Read instances from files instead of generating them", "", read_files},
        {"goal", Shape::one, "GOAL", "What to search for; default: the kernel's", "", read_goal},
        {"known", Shape::table, "FILE=N", "A file's known count or optimum; replaces the reference search", "", read_known},
        {"strategies", Shape::list, "NAME,...", "Strategies to time; default: all that offer the goal", "", read_strategies, "--strategy"},
        {"engines", Shape::list, "NAME,...", "Engines to time", "sequential,steal", read_engines, "--engine"},
        {"options", Shape::table, "NAME=VALUE,...", "Set a strategy's option or rule; several values make a sweep", "", read_options, "--option"},
        {"ablate", Shape::flag, "", "Time subsets of the rules, to measure what each rule gains", "", read_ablate},

        method_setting("threads", "threads", "Thread counts; max is every usable core", "max", &EngineTraits::is_parallel, parse_thread_count),
        also_called("--depth", method_setting("depths", "depth", "Split depths for cutoff and static-split", std::to_string(Options{}.depth),
                                              &EngineTraits::uses_depth, integer_in(0, max_depth))),
        method_setting("ranks", "ranks", "Process counts for the mpi engine", "1", &EngineTraits::uses_ranks, integer_in(1, max_ranks)),
        {"simd", Shape::list, "on,off", "Use vector instructions for counting where possible", "on", read_simd},

        case_setting("seed", "N", "Seed for the instances and the order of measurements", &CaseSettings::seed, unsigned_from(0)),
        case_setting("rounds", "N", "Measurements of each method on each instance", &CaseSettings::rounds, integer_in(1, max_rounds)),
        case_setting("min_time", "TIME", "Repeat a short search until it fills this time", &CaseSettings::min_time, parse_duration, spell_duration),
        case_setting("time_limit", "TIME", "Time limit per search", &CaseSettings::time_limit, parse_duration, spell_duration),
        case_setting("node_limit", "N", "Node limit per search", &CaseSettings::node_limit, unsigned_from(1)),
        case_setting("memory_limit", "SIZE", "Memory limit per search, such as 2GiB", &CaseSettings::memory_limit, parse_bytes, spell_bytes),
        case_setting("reference", "on|off", "First solve each instance untimed, to check answers", &CaseSettings::reference, parse_switch, spell_switch),
        case_setting("profile", "on|off", "Profile tree depths, rules and workers, untimed", &CaseSettings::profile, parse_switch, spell_switch),

        {.name = "launcher", .read = read_launcher},
        {.name = "program", .read = read_programs},
        {"baseline", Shape::one, "NAME", "Strategy or program to compare with; default: the kernel's first", "", read_baseline},
    };
    // clang-format on
    return keys;
}

std::string SuiteKey::option() const { return "--" + replaced(name, "_", "-"); }

Settings spell_settings(const CaseSettings& settings) {
    Settings texts;
    for (const SuiteKey& key : suite_keys()) {
        const std::optional<std::string> text = key.spell ? key.spell(settings) : std::nullopt;
        if (text && text != key.default_value) texts[key.name] = *text;
    }
    return texts;
}

CaseSettings parse_settings(const Settings& texts) {
    CaseSettings settings;
    for (const auto& [name, text] : texts) {
        find_named("key", name, suite_keys()).parse(text, settings);
    }
    return settings;
}

}  // namespace coppice::bench
