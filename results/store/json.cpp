#include <coppice/results/limits.hpp>
#include <coppice/results/store/formats.hpp>
#include <coppice/results/store/json.hpp>

#include <fmt/format.h>

#include <limits>
#include <stdexcept>

namespace coppice::results {
namespace {

using nlohmann::json;

// The library's own builder keeps the last of two equal fields and has no limits.
class StrictBuilder {
public:
    StrictBuilder(json& root, std::size_t text_size) : next_(&root), text_size_(text_size) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string&) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(json::object()); }
    bool start_array(std::size_t) { return open(json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        const auto [place, is_new] = open_.back()->get_ref<json::object_t&>().try_emplace(name);
        if (!is_new) {
            throw std::invalid_argument(fmt::format("the field {} appears twice", excerpt(name)));
        }
        next_ = &place->second;
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const json::exception&) const {
        if (position > text_size_) throw TruncatedJson("the JSON stops before its end");
        throw std::invalid_argument(fmt::format("this is not valid JSON at byte {}", position));
    }

    static std::string excerpt(const json& value) {
        constexpr std::size_t longest = 40;
        const std::string text = value.dump(-1, ' ', true);
        return text.size() <= longest ? text : text.substr(0, longest) + "...";
    }

private:
    bool add(json value) {
        if (++values_ > max_json_values) {
            throw std::invalid_argument(
                fmt::format("the JSON holds more than the limit of {} values", max_json_values));
        }
        if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
        *next_ = std::move(value);
        return true;
    }

    bool open(json container) {
        if (open_.size() == max_json_depth) {
            throw std::invalid_argument(
                fmt::format("the JSON nests deeper than the limit of {}", max_json_depth));
        }
        add(std::move(container));
        open_.push_back(next_);
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    json* next_;
    std::vector<json*> open_;
    std::size_t text_size_;
    std::uint64_t values_ = 0;
};

// "0.10" stays text: as a number it would be read back as "0.1", which is another parameter value.
JsonOut number_or_text(const std::string& text) {
    const JsonOut number = JsonOut::parse(text, nullptr, false);
    return number.is_number() && number.dump() == text ? number : JsonOut(text);
}

}  // namespace

JsonOut json_of(const Parameters& parameters) {
    JsonOut object = JsonOut::object();
    for (const auto& [name, value] : parameters) object[name] = number_or_text(value);
    return object;
}

void add_method(JsonOut& object, const Method& method) {
    object["strategy"] = method.strategy;
    object["engine"] = method.engine;
    object["threads"] = or_null(method.threads);
    object["depth"] = or_null(method.depth);
    object["ranks"] = or_null(method.ranks);
}

Method method_of(const Field& object) {
    return {.strategy = object["strategy"].as<std::string>(),
            .engine = object["engine"].as<std::string>(),
            .threads = object["threads"].optional<int>(),
            .depth = object["depth"].optional<int>(),
            .ranks = object["ranks"].optional<int>()};
}

std::string dump(const JsonOut& value, int indent) {
    return value.dump(indent, ' ', false, JsonOut::error_handler_t::replace);
}

json parse_json(std::string_view text) {
    // The parser takes a zero byte for the end, and would ignore what follows it.
    if (const auto zero = text.find('\0'); zero != std::string_view::npos) {
        throw std::invalid_argument(fmt::format("this is not valid JSON at byte {}", zero + 1));
    }
    json root;
    StrictBuilder builder(root, text.size());
    json::sax_parse(text, &builder);
    return root;
}

Field Field::operator[](std::string_view name) const {
    static const json missing;
    if (!value_->is_object()) refuse("an object");
    const auto found = value_->find(name);
    return Field(found == value_->end() ? missing : *found,
                 name_.empty() ? std::string(name) : fmt::format("{}.{}", name_, name));
}

std::vector<Field> Field::items() const {
    if (!value_->is_array()) refuse("a list");
    std::vector<Field> fields;
    for (const json& item : *value_) {
        fields.emplace_back(item, fmt::format("{}[{}]", name_, fields.size()));
    }
    return fields;
}

void Field::refuse(std::string_view expected) const {
    throw std::invalid_argument(
        fmt::format("expected {}{}, found {}", expected,
                    name_.empty() ? "" : fmt::format(" in the field \"{}\"", name_),
                    value_->is_null() ? "nothing" : StrictBuilder::excerpt(*value_)));
}

void Field::read(bool& result) const {
    if (!value_->is_boolean()) refuse("true or false");
    result = value_->get<bool>();
}

void Field::read(int& result) const {
    constexpr std::uint64_t most = 1'000'000'000;
    if (as<std::uint64_t>() > most) refuse(fmt::format("a whole number up to {}", most));
    result = value_->get<int>();
}

void Field::read(std::int64_t& result) const {
    constexpr std::uint64_t most = std::numeric_limits<std::int64_t>::max();
    const bool too_big = value_->is_number_unsigned() && value_->get<std::uint64_t>() > most;
    if (!value_->is_number_integer() || too_big) refuse("a signed 64-bit whole number");
    result = value_->get<std::int64_t>();
}

void Field::read(std::uint64_t& result) const {
    if (!value_->is_number_unsigned()) refuse("a whole number from 0");
    result = value_->get<std::uint64_t>();
}

void Field::read(double& result) const {
    // Every real number of a run is a time or a load. The cap keeps sums and ratios finite.
    result = value_->is_number() ? value_->get<double>() : -1;
    if (result < 0 || result > 1e15) refuse("a number from 0 to 1e15");
}

void Field::read(std::string& result) const {
    if (!value_->is_string()) refuse("text");
    result = value_->get<std::string>();
}

void Field::read(Status& result) const {
    std::vector<std::string_view> names;
    for (const Status status : {Status::complete, Status::time_limit, Status::node_limit,
                                Status::memory_limit, Status::crash, Status::wrong_answer}) {
        result = status;
        if (as<std::string>() == name_of(status)) return;
        names.push_back(name_of(status));
    }
    refuse(fmt::format("one of {}", fmt::join(names, ", ")));
}

void Field::read(Parameters& result) const {
    if (!value_->is_object()) refuse("an object");
    for (const auto& [name, value] : value_->get_ref<const json::object_t&>()) {
        if (!value.is_string() && !value.is_number()) refuse("only numbers and text");
        result[name] = value.is_string() ? value.get<std::string>() : value.dump();
    }
}

}  // namespace coppice::results
