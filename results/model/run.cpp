#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/results/model/run.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <set>

namespace coppice::results {
namespace {

struct Aspect {
    std::string_view name;
    std::string found;
    std::string wanted;
};

std::optional<std::string> first_difference(std::string_view whole,
                                            std::initializer_list<Aspect> aspects) {
    for (const Aspect& aspect : aspects) {
        if (aspect.found == aspect.wanted) continue;
        return fmt::format(R"(another {} ({} "{}", not "{}"))", whole, aspect.name, aspect.found,
                           aspect.wanted);
    }
    return std::nullopt;
}

}  // namespace

std::vector<int> Manifest::missing_shards() const {
    std::set<int> present;
    for (const Shard& shard : shards) present.insert(shard.index);
    std::vector<int> missing;
    for (int index = 1; index <= shard_count; ++index) {
        if (!present.contains(index)) missing.push_back(index);
    }
    return missing;
}

void choose_baseline(Manifest& manifest, const std::string& name) {
    std::set<std::string> names;
    for (CaseInfo& info : manifest.cases) {
        names.insert(info.strategies.begin(), info.strategies.end());
        if (std::ranges::count(info.strategies, name) > 0) info.baseline = name;
    }
    std::vector<OtherBuild>& builds = manifest.other_builds;
    for (const OtherBuild& other : builds) names.insert(other.name);
    std::stable_partition(builds.begin(), builds.end(),
                          [&](const OtherBuild& one) { return one.name == name; });
    with_context("--baseline", [&] {
        return find_name(manifest.is_race() ? "build or strategy" : "strategy", name,
                         {names.begin(), names.end()});
    });
}

std::optional<std::string> suite_or_build_difference(const Manifest& found,
                                                     const Manifest& wanted) {
    if (found.other_builds != wanted.other_builds) {
        return "another race (the builds given to --against differ)";
    }
    if (found.instruction_counter != wanted.instruction_counter) {
        return first_difference(
            "metric", {{"instructions counted by", found.instruction_counter.value_or("nothing"),
                        wanted.instruction_counter.value_or("nothing")}});
    }
    // The build comes first, since another one may work out the suite's fingerprint differently.
    const Build& a = found.build;
    const Build& b = wanted.build;
    if (a != b) {
        return first_difference("build", {{"version", a.version, b.version},
                                          {"commit", a.commit, b.commit},
                                          {"compiler", a.compiler, b.compiler},
                                          {"flags", a.flags, b.flags}})
            .value_or("another build (the program's bytes differ)");
    }
    if (found.suite_fingerprint == wanted.suite_fingerprint) return std::nullopt;
    return first_difference("suite", {{"named", found.name, wanted.name}})
        .value_or("another suite (its settings or instance files differ)");
}

std::optional<std::string> machine_difference(const Machine& found, const Machine& wanted) {
    // The kernel keeps a slightly different amount of memory for itself after each boot.
    const auto [less, more] = std::minmax(found.memory_bytes, wanted.memory_bytes);
    const std::uint64_t memory =
        more - less <= more / 50 ? wanted.memory_bytes : found.memory_bytes;
    return first_difference(
        "machine",
        {{"CPU", found.cpu, wanted.cpu},
         {"usable cores", fmt::to_string(found.usable_cores), fmt::to_string(wanted.usable_cores)},
         {"bytes of memory", fmt::to_string(memory), fmt::to_string(wanted.memory_bytes)},
         {"system", found.system, wanted.system},
         {"governor", found.governor.value_or("none"), wanted.governor.value_or("none")}});
}

}  // namespace coppice::results
