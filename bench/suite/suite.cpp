#include <coppice/base/decode.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/suite/field.hpp>
#include <coppice/bench/suite/keys.hpp>
#include <coppice/bench/suite/suite.hpp>

#include <fmt/ranges.h>

#include <sstream>

namespace coppice::bench {
namespace {

// Values stay text, for the key's own reader to judge.
void insert_values(toml::table& table, const std::string& name,
                   const std::vector<std::string>& values) {
    if (table.contains(name)) throw UserError("{} is set twice; set it once", quote(name));
    toml::array list;
    for (const std::string& value : values) list.push_back(value);
    values.size() == 1 ? table.insert(name, values.front()) : table.insert(name, std::move(list));
}

void insert_option(toml::table& table, const SuiteKey& key, const std::vector<std::string>& typed) {
    if (key.name == "program") {
        toml::table program{{"name", shortened(shell_line(typed), 40)}};
        program.is_inline(true);
        insert_values(program, "command", typed);
        table.insert(key.name, std::move(program));
    } else if (key.shape == SuiteKey::Shape::table) {
        toml::table members;
        members.is_inline(true);
        for (const std::string& assignment : typed) {
            const auto [name, values] = parse_assignment(assignment);
            insert_values(members, name, parse_list(values));
        }
        table.insert(key.name, std::move(members));
    } else if (key.shape == SuiteKey::Shape::flag) {
        table.insert(key.name, true);
    } else if (key.shape == SuiteKey::Shape::list) {
        insert_values(table, key.name, parse_list(fmt::to_string(fmt::join(typed, ","))));
    } else {
        insert_values(table, key.name, typed);
    }
}

// The keys that have a reader of their own take their defaults through it too.
const toml::table& default_values() {
    static const toml::table defaults = [] {
        toml::table table;
        for (const SuiteKey& key : suite_keys()) {
            if (key.read && !key.default_value.empty())
                insert_option(table, key, {key.default_value});
        }
        return table;
    }();
    return defaults;
}

CaseSettings read_settings(const Field& table, CaseSettings settings) {
    for (const SuiteKey& key : suite_keys()) {
        const std::optional<Field> value = key.parse ? table.find(key.name) : std::nullopt;
        if (value) value->blame([&] { key.parse(value->scalar(), settings); });
    }
    return settings;
}

Case read_case(const Registry& registry, const Field& table, const CaseSettings& settings,
               const Suite& suite) {
    table.allow_only(names_in(suite_keys()));
    table.require("kernel");
    CaseDraft draft{
        {.settings = read_settings(table, settings)}, table, registry, suite.origin.folder};
    for (const SuiteKey& key : suite_keys()) {
        std::optional<Field> value = table.find(key.name);
        if (!value) value = Field(default_values(), "", std::nullopt).find(key.name);
        if (value && key.read) value->blame([&] { key.read(*value, draft); });
    }

    if (draft.instance_count() == 0) {
        table.blame([&] {
            if (!draft.family) draft.family = &find_family(*draft.kernel, std::nullopt);
            draft.points = {resolve(*draft.family, {})};
        });
    }
    if (draft.name.empty()) {
        draft.name = fmt::format("{}-{}", draft.kernel->name, suite.cases.size() + 1);
    }
    if (std::ranges::count(suite.cases, draft.name, &Case::name) > 0) {
        table.find("name").value_or(table).refuse(
            fmt::format("another case is named {}; give each its own name", quote(draft.name)));
    }
    if (draft.strategies.empty() && draft.programs.empty()) {
        table.refuse("there is nothing to run; name a strategy, or add a [[case.program]]");
    }
    return draft;
}

std::vector<std::string> top_level_keys() {
    std::vector<std::string> names{"name", "case"};
    for (const SuiteKey& key : suite_keys()) {
        if (key.parse) names.push_back(key.name);
    }
    return names;
}

}  // namespace

SuiteText find_suite(const Registry& registry, const std::string& name) {
    const std::filesystem::path file(name);
    const std::vector<std::string> built_in = names_in(suites_of(registry));
    std::error_code unreadable;
    const bool is_built_in = std::ranges::count(built_in, name) > 0;
    if (is_built_in ? is_regular_file(file, unreadable)
                    : built_in.empty() || name != slug(name) || exists(file, unreadable)) {
        return {read_text_file(file), name, file.stem(),
                file.has_parent_path() ? file.parent_path() : "."};
    }
    return {find_named("suite", name, suites_of(registry)).text, name, name, "."};
}

SuiteText one_case_suite(const CaseOptions& options) {
    toml::table only_case;
    for (const auto& option : options) {
        const SuiteKey& key = find_named("key", option.first, suite_keys());
        with_context(key.option(), [&] { insert_option(only_case, key, option.second); });
    }
    toml::array cases;
    cases.push_back(std::move(only_case));
    std::ostringstream text;
    text << toml::table{{"case", std::move(cases)}} << '\n';
    return {text.str(), std::nullopt, options.at("kernel").front(), "."};
}

Suite read_suite(const Registry& registry, SuiteText origin) {
    const toml::table document = parse_toml(origin.text, origin.source.value_or("the options"));
    const Field root(document, "", origin.source);
    root.allow_only(top_level_keys());
    const CaseSettings settings = read_settings(root, {});
    const std::optional<Field> name = root.find("name");
    Suite suite{name ? name->name() : origin.default_name, std::move(origin), settings.seed};

    const std::optional<Field> cases = root.find("case");
    double measurements = 0;
    for (const Field& table : cases ? cases->items() : std::vector<Field>{}) {
        suite.cases.push_back(read_case(registry, table, settings, suite));
        measurements += suite.cases.back().most_measurements();
        if (measurements > max_measurements) {
            table.refuse(
                fmt::format("the suite reaches {:.0f} measurements here, and may have at "
                            "most {}; use fewer instances or rounds, or split it",
                            measurements, max_measurements));
        }
    }
    if (suite.cases.empty()) root.refuse("the suite has no case; add a [[case]] with a kernel");
    return suite;
}

}  // namespace coppice::bench
