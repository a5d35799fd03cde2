#include <coppice/base/json.hpp>

#include <limits>
#include <set>

namespace coppice {
namespace {

using nlohmann::json;

constexpr int max_json_depth = 16;
constexpr std::uint64_t max_json_values = 2'000'000;

std::string excerpt(const json& value) {
    constexpr std::size_t longest = 40;
    const std::string text = value.dump(-1, ' ', true, json::error_handler_t::replace);
    return text.size() <= longest ? text : text.substr(0, longest) + "...";
}

// The parser has no limits, and would keep the last of two equal fields. This is a pass of its own,
// which keeps no object, since with a callback the parser is quadratic in a list of them.
void check_shape(std::string_view text) {
    using Event = json::parse_event_t;
    std::vector<std::set<std::string>> fields(max_json_depth + 1);  // of the open object, by depth
    std::uint64_t values = 0;
    const auto check = [&](int depth, Event event, const json& value) {
        if (event == Event::object_end || event == Event::array_end) return false;
        if (event == Event::key) {
            if (fields[depth].insert(value.get<std::string>()).second) return true;
            throw UserError("the field {} appears twice", excerpt(value));
        }
        if (++values > max_json_values) {
            throw UserError("the JSON holds more than the limit of {} values", max_json_values);
        }
        if (event == Event::value) return false;
        if (depth == max_json_depth) {
            throw UserError("the JSON nests deeper than the limit of {}", max_json_depth);
        }
        fields[depth + 1].clear();
        return true;
    };
    [[maybe_unused]] const json nothing = json::parse(text, check);
}

// In the whole value. None if it nests too deep.
std::optional<std::size_t> count_fields(const json& value, int depth = 0) {
    if (depth == max_json_depth) return std::nullopt;
    std::size_t fields = value.is_object() ? value.size() : 0;
    for (const json& item : value) {
        const std::optional<std::size_t> inner =
            item.is_primitive() ? 0 : count_fields(item, depth + 1);
        if (!inner) return std::nullopt;
        fields += *inner;
    }
    return fields;
}

std::string path_of(const JsonReader& in) {
    if (in.parent == nullptr) return "";
    const std::string outer = path_of(*in.parent);
    if (in.name.empty()) return fmt::format("{}[{}]", outer, in.index);
    return fmt::format("{}{}{}", outer, outer.empty() ? "" : ".", in.name);
}

}  // namespace

std::string dump(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

json parse_json(std::string_view text) {
    // The parser takes a zero byte for the end, and would ignore what follows it.
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        throw UserError("this is not valid JSON at byte {}", zero + 1);
    }
    // Most texts need no second pass: one this short cannot hold too many values, and no field was
    // given twice if there is one for every colon.
    if (text.size() <= max_json_values) {
        json document = json::parse(text, nullptr, false);
        std::size_t colons = 0;
        for (auto at = text.find(':'); at != text.npos; at = text.find(':', at + 1)) ++colons;
        if (document.is_structured() && count_fields(document) == colons) return document;
    }
    try {
        check_shape(text);
        return json::parse(text);
    } catch (const json::parse_error& error) {
        if (error.byte > text.size()) throw TruncatedJson();
        throw UserError("this is not valid JSON at byte {}", error.byte);
    } catch (const json::out_of_range&) {
        throw UserError("this is not valid JSON: a number is too large");
    }
}

JsonReader JsonReader::operator[](std::string_view field) const {
    static const json missing;
    if (!value.is_object()) refuse("an object");
    const auto found = value.find(field);
    return {found == value.end() ? missing : *found, this, field};
}

void JsonReader::refuse(std::string_view expected) const {
    throw UserError("expected {}{}, found {}", expected,
                    parent == nullptr ? "" : fmt::format(" in the field \"{}\"", path_of(*this)),
                    value.is_null() ? "nothing" : excerpt(value));
}

// "0.10" stays text: as a number it would be read back as "0.1", which is another value.
Json number_or_text(const std::string& text) {
    const Json number = Json::parse(text, nullptr, false);
    return number.is_number() && number.dump() == text ? number : Json(text);
}

void write_json(JsonWriter out, const Settings& settings) {
    out.value = Json::object();
    for (const auto& [name, value] : settings) out.value[name] = number_or_text(value);
}

void read_json(const JsonReader& in, bool& value) {
    if (!in.value.is_boolean()) in.refuse("true or false");
    in.value.get_to(value);
}

void read_json(const JsonReader& in, int& value) {
    constexpr std::uint64_t most = 1'000'000'000;
    if (in.as<std::uint64_t>() > most) in.refuse(fmt::format("a whole number up to {}", most));
    in.value.get_to(value);
}

void read_json(const JsonReader& in, std::int64_t& value) {
    constexpr std::uint64_t most = std::numeric_limits<std::int64_t>::max();
    const bool too_big = in.value.is_number_unsigned() && in.value.get<std::uint64_t>() > most;
    if (!in.value.is_number_integer() || too_big) in.refuse("a signed 64-bit whole number");
    in.value.get_to(value);
}

void read_json(const JsonReader& in, std::uint64_t& value) {
    if (!in.value.is_number_unsigned()) in.refuse("a whole number from 0");
    in.value.get_to(value);
}

// Every real number that is stored is a time or a load. The cap keeps sums and ratios finite.
void read_json(const JsonReader& in, double& value) {
    value = in.value.is_number() ? in.value.get<double>() : -1;
    if (value < 0 || value > 1e15) in.refuse("a number from 0 to 1e15");
}

void read_json(const JsonReader& in, std::string& value) {
    if (!in.value.is_string()) in.refuse("text");
    in.value.get_to(value);
}

void read_json(const JsonReader& in, Settings& settings) {
    if (!in.value.is_object()) in.refuse("an object");
    for (const auto& [name, value] : in.value.get_ref<const json::object_t&>()) {
        if (!value.is_string() && !value.is_number()) in.refuse("only numbers and text");
        settings[name] = value.is_string() ? value.get<std::string>() : value.dump();
    }
}

}  // namespace coppice
