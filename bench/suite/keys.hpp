// The one table of a suite's keys. The reader of suites, `run`'s options and their help, what a
// worker is told and a run's identity all follow from it.
#pragma once

#include <coppice/bench/suite/case.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace coppice::bench {

class Field;

// A case as far as it has been read, with what reading the rest may need.
struct CaseDraft : Case {
    const Field& table;
    const Registry& registry;
    const std::filesystem::path& folder;
};

struct SuiteKey {
    // How the option takes its values. one: N. list: N,... repeated: one value per use of the
    // option. table: NAME=VALUE,... flag: no value, meaning true.
    enum class Shape { none, one, list, repeated, table, flag };

    std::string name;
    Shape shape = Shape::none;  // none: there is no such option
    std::string placeholder;
    std::string help;
    std::string default_value;  // as the option spells it; empty if it has none, or `help` says
    std::function<void(const Field& value, CaseDraft& into)> read;
    std::string alias;  // another name for the option

    // Only for a member of CaseSettings, which may stand at the top of a suite too.
    std::function<void(std::string_view text, CaseSettings& into)> parse;
    std::function<std::optional<std::string>(const CaseSettings&)> spell;

    // "--min-time"
    std::string option() const;
};

// In the order in which they are read.
const std::vector<SuiteKey>& suite_keys();

// Converts the settings that are not at their defaults to text by key, and back.
Settings spell_settings(const CaseSettings& settings);
CaseSettings parse_settings(const Settings& texts);

}  // namespace coppice::bench
