// Where a suite's text comes from: a file, the program itself, or the command line.
#include <coppice/bench/suite/fields.hpp>
#include <coppice/bench/suite/suite.hpp>
#include <coppice/kernels/text/decode.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>

#include <charconv>
#include <sstream>

namespace coppice::bench {
namespace {

namespace fs = std::filesystem;

// What is not plainly an integer stays a string, for the suite's reader to judge.
toml::array values_of(const std::vector<std::string>& texts) {
    toml::array values;
    for (const std::string& text : texts) {
        std::int64_t number = 0;
        std::from_chars(text.data(), text.data() + text.size(), number);
        if (std::to_string(number) == text) {
            values.push_back(number);
        } else {
            values.push_back(text);
        }
    }
    return values;
}

toml::table table_of(const ValuesByName& given) {
    toml::table table;
    for (const auto& [name, texts] : given) {
        toml::array values = values_of(texts);
        if (values.size() == 1) {
            table.insert(name, values.front());
        } else if (!values.empty()) {
            table.insert(name, std::move(values));
        }
    }
    return table;
}

}  // namespace

SuiteText find_suite(const Catalogue& catalogue, const std::string& name) {
    const fs::path file(name);
    const bool is_built_in = std::ranges::count(catalogue.suites, name, &NamedSuite::name) > 0;
    const bool looks_like_file = file.has_extension() || file.has_parent_path();
    std::error_code unreadable;
    if (fs::is_regular_file(file, unreadable) ||
        (!is_built_in &&
         (looks_like_file || catalogue.suites.empty() || fs::exists(file, unreadable)))) {
        return {read_text_file(file), name, file.stem(),
                file.has_parent_path() ? file.parent_path() : "."};
    }
    const NamedSuite& suite = find_named("suite", name, catalogue.suites);
    return {suite.text, suite.name, suite.name, "."};
}

SuiteText one_case_suite(const ValuesByName& keys, const ValuesByName& parameters) {
    toml::table only_case = table_of(keys);
    if (!parameters.empty()) {
        toml::table set = table_of(parameters);
        set.is_inline(true);
        only_case.insert("set", std::move(set));
    }
    toml::array cases;
    cases.push_back(std::move(only_case));
    std::ostringstream text;
    text << toml::table{{"case", std::move(cases)}} << '\n';
    return {text.str(), "", keys.at("kernel").front(), "."};
}

}  // namespace coppice::bench
