#include <coppice/base/names.hpp>
#include <coppice/parallel/core/numbers.hpp>
#include <coppice/results/model/json.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace coppice {
namespace {

struct Name {
    std::string_view name;
};

// In the order of their enumerations.
constexpr auto vouchers = std::to_array<Name>({{"nothing"}, {"verifier"}, {"known"}, {"strategy"}});
constexpr auto ways_of_timing = std::to_array<Name>({{"once"}, {"fresh"}, {"repeated"}});

const auto& read_row(const JsonReader& in, const auto& table) {
    const auto name = in.as<std::string>();
    const auto row = std::ranges::find_if(table, [&](const auto& one) { return one.name == name; });
    if (row == table.end()) in.refuse(fmt::format("one of {}", fmt::join(names_in(table), ", ")));
    return *row;
}

}  // namespace

void write_json(JsonWriter out, WideCount count) {
    out.value =
        count > UINT64_MAX ? Json(to_string(count)) : Json(static_cast<std::uint64_t>(count));
}
void read_json(const JsonReader& in, WideCount& count) {
    const auto wide =
        in.value.is_string() ? detail::count_from(in.as<std::string>()) : std::nullopt;
    count = wide > UINT64_MAX ? *wide : in.as<std::uint64_t>();
}

void write_json(JsonWriter out, const ObjectiveValue& objective) {
    out.value = objective.is_real ? Json(static_cast<double>(objective.value))
                                  : Json(static_cast<std::int64_t>(objective.value));
}
void read_json(const JsonReader& in, ObjectiveValue& objective) {
    objective = in.value.is_number_float() ? ObjectiveValue(in.value.get<double>())
                                           : ObjectiveValue(in.as<std::int64_t>());
}

// JSON has no infinity.
void write_json(JsonWriter out, const Pass& pass) {
    const double limit = std::clamp(pass.limit, -DBL_MAX, DBL_MAX);
    const bool is_whole = limit == std::floor(limit) && std::abs(limit) < 0x1p53;
    out("limit",
        is_whole ? ObjectiveValue(static_cast<std::int64_t>(limit)) : ObjectiveValue(limit));
    out("nodes", pass.nodes);
}
void read_json(const JsonReader& in, Pass& pass) {
    pass.limit = static_cast<double>(in["limit"].as<ObjectiveValue>().value);
    in("nodes", pass.nodes);
}

void write_json(JsonWriter out, const results::KnownAnswer& known) {
    out.value = number_or_text(known.text);
}
void read_json(const JsonReader& in, results::KnownAnswer& known) {
    known.text = in.value.is_number() ? in.value.dump() : in.as<std::string>();
}

void write_json(JsonWriter out, Goal goal) { out.value = name_of(goal); }
void read_json(const JsonReader& in, Goal& goal) { goal = read_row(in, all_goals()).goal; }

void write_json(JsonWriter out, results::RecordStatus status) { out.value = name_of(status); }
void read_json(const JsonReader& in, results::RecordStatus& status) {
    status = read_row(in, results::all_statuses).status;
}

void write_json(JsonWriter out, results::Voucher voucher) {
    out.value = vouchers[static_cast<int>(voucher)].name;
}
void read_json(const JsonReader& in, results::Voucher& voucher) {
    voucher = static_cast<results::Voucher>(&read_row(in, vouchers) - vouchers.data());
}

void write_json(JsonWriter out, results::TimedAs timed) {
    out.value = ways_of_timing[static_cast<int>(timed)].name;
}
void read_json(const JsonReader& in, results::TimedAs& timed) {
    timed = static_cast<results::TimedAs>(&read_row(in, ways_of_timing) - ways_of_timing.data());
}

void write_json(JsonWriter out, const results::Method& method) {
    out("strategy", method.strategy);
    out("engine", method.engine_name());
    for (const std::string_view name : results::engine_settings) {
        out(name, method.number(std::string(name)));
    }
    out(results::simd_setting,
        method.is_program() ? std::nullopt : std::optional(std::string(method.simd())));
    out(results::build_setting, method.is_program() && method.is_of_this_build()
                                    ? std::nullopt
                                    : std::optional(method.build()));
    if (method.options().empty()) return;
    out("options", method.options());
    out("rules", method.rules);
    out("defaulted", method.defaulted);
}

void read_json(const JsonReader& in, results::Method& method) {
    in("strategy", method.strategy);
    if (in["engine"].as<std::string>() != results::Method{}.engine_name()) {
        method.engine = read_row(in["engine"], all_engines()).engine;
    }
    for (const std::string_view name : results::engine_settings) {
        const auto number = in[name].as<std::optional<int>>();
        if (number) method.settings.emplace(name, std::to_string(*number));
    }
    if (const auto build = in[results::build_setting].as<std::optional<std::string>>()) {
        method.set(results::build_setting, *build);
    }
    if (method.is_program()) return;
    const JsonReader simd = in[results::simd_setting];
    if (simd.value != "on" && simd.value != "off") simd.refuse("one of on, off");
    method.set(results::simd_setting, simd.as<std::string>());
    if (in["options"].value.is_null()) return;
    method.set_options(in["options"].as<Settings>());
    in("rules", method.rules);
    in("defaulted", method.defaulted);
}

}  // namespace coppice
