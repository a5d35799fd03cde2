// Values to and from JSON. Heavy to compile: include it from sources only.
//
// A struct lists its fields once, for both directions:
//
//     static void fields(auto& self, auto& field) {
//         field("name", self.name);
//         field(self.part);  // whose fields stand in the same object
//     }
//
// Any other type has overloads of `write_json` and `read_json` in its own namespace.
#pragma once

#include <coppice/base/error.hpp>
#include <coppice/base/settings.hpp>

#include <nlohmann/json.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

// For writing: it keeps the order of its fields.
using Json = nlohmann::ordered_json;

// On one line unless indented. What is not finite becomes null, and what is not UTF-8, U+FFFD.
std::string dump(const Json& json, int indent = -1);

// What was there was sound, but the end is missing: the mark of a write that was cut off.
struct TruncatedJson : UserError {
    TruncatedJson() : UserError("the JSON stops before its end") {}
};

// Throws UserError for bad syntax, a repeated field, or more than any file of ours could hold.
nlohmann::json parse_json(std::string_view text);

// A value being read, which knows where it lies so that an error can say. A missing field reads as
// null, and unknown fields are ignored, so a format can grow within its version.
struct JsonReader {
    const nlohmann::json& value;
    const JsonReader* parent = nullptr;
    std::string_view name;  // empty for an item of a list
    std::size_t index = 0;

    JsonReader operator[](std::string_view field) const;
    [[noreturn]] void refuse(std::string_view expected) const;

    void operator()(std::string_view field, auto& into) const { read_json((*this)[field], into); }
    void operator()(auto& part) const { read_json(*this, part); }

    template <std::default_initializable T>
    T as() const {
        T result{};
        read_json(*this, result);
        return result;
    }
};

// A value being written.
struct JsonWriter {
    Json& value;

    void operator()(std::string_view field, const auto& from) const {
        write_json(JsonWriter{value[std::string(field)]}, from);
    }
    void operator()(const auto& part) const { write_json(*this, part); }
};

template <class T>
concept HasFields = requires(const T& value, const JsonWriter& writer) {
    T::fields(value, writer);
};

template <class T>
concept JsonScalar = std::is_arithmetic_v<T> || std::convertible_to<T, std::string_view>;

template <JsonScalar T>
void write_json(JsonWriter out, const T& value) {
    out.value = value;
}

template <HasFields T>
void write_json(JsonWriter out, const T& value) {
    T::fields(value, out);
}

template <std::copyable T>
void write_json(JsonWriter out, const std::optional<T>& value) {
    if (value) write_json(out, *value);
}

template <std::copyable T>
void write_json(JsonWriter out, const std::vector<T>& values) {
    out.value = Json::array();
    for (const T& value : values) write_json(JsonWriter{out.value.emplace_back()}, value);
}

// A value is written as a number where that keeps its spelling.
void write_json(JsonWriter out, const Settings& settings);
Json number_or_text(const std::string& text);

// Only std::int64_t may be negative.
void read_json(const JsonReader& in, bool& value);
void read_json(const JsonReader& in, int& value);
void read_json(const JsonReader& in, std::int64_t& value);
void read_json(const JsonReader& in, std::uint64_t& value);
void read_json(const JsonReader& in, double& value);
void read_json(const JsonReader& in, std::string& value);
void read_json(const JsonReader& in, Settings& settings);

template <HasFields T>
void read_json(const JsonReader& in, T& value) {
    T::fields(value, in);
}

template <std::copyable T>
void read_json(const JsonReader& in, std::optional<T>& value) {
    if (!in.value.is_null()) read_json(in, value.emplace());
}

template <std::copyable T>
void read_json(const JsonReader& in, std::vector<T>& values) {
    if (!in.value.is_array()) in.refuse("a list");
    values.resize(in.value.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        read_json(JsonReader{in.value[i], &in, "", i}, values[i]);
    }
}

template <class T>
Json json_of(const T& value) {
    Json json;
    write_json(JsonWriter{json}, value);
    return json;
}

// Throws UserError, naming the field at fault.
template <std::default_initializable T>
T parse_json_as(std::string_view text) {
    const nlohmann::json document = parse_json(text);
    return JsonReader{document}.as<T>();
}

}  // namespace coppice
