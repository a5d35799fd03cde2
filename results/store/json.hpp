// Strict reading and locale-proof writing of JSON. Heavy to compile: include it from sources only.
#pragma once

#include <coppice/results/record.hpp>

#include <nlohmann/json.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace coppice::results {

using JsonOut = nlohmann::ordered_json;

template <std::convertible_to<JsonOut> T>
JsonOut or_null(const std::optional<T>& value) {
    return value ? JsonOut(*value) : JsonOut();
}

JsonOut json_of(const Record& record);
JsonOut json_of(const Parameters& parameters);
void add_method(JsonOut& object, const Method& method);

// On one line unless indented. What is not finite becomes null, and what is not UTF-8, U+FFFD.
std::string dump(const JsonOut& value, int indent = -1);

// Refuses a repeated field and anything past the limits. Throws TruncatedJson if the text stops
// short, and std::invalid_argument for any other fault.
nlohmann::json parse_json(std::string_view text);

// A value inside a parsed document, which knows its name so that an error can give it. A missing
// field reads as null, and unknown fields are ignored, so a format can grow within its version.
class Field {
public:
    explicit Field(const nlohmann::json& value, std::string name = "")
        : value_(&value), name_(std::move(name)) {}

    Field operator[](std::string_view name) const;
    std::vector<Field> items() const;

    // T is bool, int, std::int64_t, std::uint64_t, double, std::string, Status or Parameters.
    // Only std::int64_t may be negative.
    template <std::regular T>
    T as() const {
        T result{};
        read(result);
        return result;
    }

    template <std::regular T>
    std::optional<T> optional() const {
        return value_->is_null() ? std::nullopt : std::optional<T>(as<T>());
    }

    template <std::regular T>
    std::vector<T> list() const {
        std::vector<T> values;
        for (const Field& item : items()) values.push_back(item.as<T>());
        return values;
    }

    [[noreturn]] void refuse(std::string_view expected) const;

private:
    void read(bool& result) const;
    void read(int& result) const;
    void read(std::int64_t& result) const;
    void read(std::uint64_t& result) const;
    void read(double& result) const;
    void read(std::string& result) const;
    void read(Status& result) const;
    void read(Parameters& result) const;

    const nlohmann::json* value_;
    std::string name_;
};

Method method_of(const Field& object);

}  // namespace coppice::results
