#include <coppice/base/names.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/suite/field.hpp>

#include <sstream>

namespace coppice::bench {
namespace {

constexpr std::size_t max_suite_bytes = 1 << 20;
constexpr std::size_t max_list_items = 10'000;
constexpr std::size_t max_name_bytes = 200;

// toml++ bounds how deep brackets nest, but recurses without bound on a key like a.a.a.a.
constexpr std::ptrdiff_t max_dots = 10'000;

}  // namespace

toml::table parse_toml(const std::string& text, const std::string& source) {
    if (text.size() > max_suite_bytes || std::ranges::count(text, '.') > max_dots) {
        throw UserError(
            "{}: a suite may have at most {} bytes and {} dots; name files by a pattern, or split "
            "the suite",
            source, max_suite_bytes, max_dots);
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        throw UserError("{}:{}:{}: not valid TOML: {}", source, at.line, at.column,
                        error.description());
    }
}

void Field::refuse(const std::string& why) const {
    if (!source_ && (key_ == "program" || key_ == "command")) throw Placed("after --: {}", why);
    if (!source_ && !table_key_.empty()) throw Placed("--{}: {}: {}", table_key_, key_, why);
    if (!source_)
        throw Placed("--{}: {}", key_ == "case" ? "kernel" : replaced(key_, "_", "-"), why);
    const toml::source_position at = node_->source().begin;
    throw Placed("{}:{}:{}: {}{}{}", *source_, at.line, at.column, key_, key_.empty() ? "" : ": ",
                 why);
}

void Field::refuse_type(const std::string& expected) const {
    std::ostringstream found;
    found << node_->type();
    refuse(fmt::format("expected {}, found a value of type {}", expected, found.str()));
}

std::string Field::string() const {
    if (!node_->is_string()) refuse_type("a string in quotes");
    const std::string& text = node_->as_string()->get();
    if (text.find('\0') != std::string::npos) refuse("it holds a NUL character; take that out");
    return text;
}

std::string Field::name() const {
    std::string text = string();
    if (text.empty() || text.size() > max_name_bytes ||
        std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; })) {
        refuse(fmt::format("expected a name of 1 to {} bytes with no control character, found {}",
                           max_name_bytes, quote(text)));
    }
    return text;
}

std::string Field::scalar() const {
    if (const auto* whole = node_->as_integer()) return std::to_string(whole->get());
    if (const auto* real = node_->as_floating_point()) return fmt::format("{}", real->get());
    if (const std::optional<bool> state = boolean()) return *state ? "on" : "off";
    if (!node_->is_string()) refuse_type("a number or a string");
    return string();
}

std::vector<Field> Field::items() const {
    const toml::array* list = node_->as_array();
    if (list == nullptr) return {*this};
    if (list->size() > max_list_items) {
        refuse(fmt::format("a list may have at most {} items; split the suite", max_list_items));
    }
    std::vector<Field> fields;
    fields.reserve(list->size());
    for (const toml::node& item : *list) fields.emplace_back(item, key_, source_);
    return fields;
}

const toml::table& Field::table() const {
    if (!node_->is_table()) refuse_type("a table");
    return *node_->as_table();
}

std::vector<Field> Field::members() const {
    std::vector<Field> fields;
    for (const auto& [key, value] : table()) {
        fields.emplace_back(value, std::string(key), source_).table_key_ = key_;
    }
    return fields;
}

std::optional<Field> Field::find(const std::string& key) const {
    const toml::node* value = table().get(key);
    if (value == nullptr) return std::nullopt;
    return Field(*value, key, source_);
}

Field Field::require(const std::string& key) const {
    std::optional<Field> field = find(key);
    if (!field) refuse(fmt::format("the key '{}' is missing; add it", key));
    return std::move(*field);
}

void Field::allow_only(const std::vector<std::string>& keys) const {
    for (const auto& [key, value] : table()) {
        const std::string_view name = key.str();
        Field(value, key_, source_).blame([&] { return find_name("key", name, keys); });
    }
}

}  // namespace coppice::bench
