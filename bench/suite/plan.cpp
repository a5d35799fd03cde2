#include <coppice/bench/fingerprint.hpp>
#include <coppice/bench/solving/solve.hpp>
#include <coppice/bench/suite/plan.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace coppice::bench {
namespace {

using Choices = std::vector<std::optional<int>>;

Choices choices(bool applies, const std::vector<int>& values) {
    return applies ? Choices(values.begin(), values.end()) : Choices{std::nullopt};
}

std::vector<results::Method> methods_of(const Case& source, int cores) {
    std::vector<int> threads = source.threads;
    std::ranges::replace(threads, every_core, cores);
    std::vector<results::Method> methods;
    std::set<results::Method> seen;
    for (const std::string& strategy : source.strategies) {
        for (const Engine engine : source.engines) {
            for (const auto ranks : choices(engine == Engine::mpi, source.ranks)) {
                for (const auto depth : choices(uses_depth(engine), source.depths)) {
                    for (const int count : threads) {
                        const results::Method method{strategy, name_of(engine),
                                                     engine == Engine::sequential ? 1 : count,
                                                     depth, ranks};
                        if (seen.insert(method).second) methods.push_back(method);
                    }
                }
            }
        }
    }
    for (const Program& program : source.programs) {
        methods.push_back({program.name, std::string(program_engine)});
    }
    return methods;
}

std::string instance_name(const Case& source, std::size_t ordinal) {
    const std::string owner = fmt::format("{}\n{}\n", source.name, source.entry->name);
    if (source.family == nullptr) {
        const FileInstance& file = source.files[ordinal];
        const std::filesystem::path path(file.file);
        return fmt::format("{}-{}-{}-{}", slug(source.name), slug(path.stem().string()),
                           short_fingerprint(owner + file.file + '\n' + file.text), file.position);
    }
    Recipe recipe = recipe_of(source, ordinal);
    const std::uint64_t index = std::exchange(recipe.index, 0);
    return fmt::format("{}-{}-{}", slug(source.name),
                       short_fingerprint(owner + options_for(recipe)), index);
}

// All that decides a case's measurements, beside its instances. Comments and layout are not in it.
std::string meaning_of(const Case& source) {
    const Timing& timing = source.timing;
    std::string meaning = fmt::format(
        "{} {} {} {} {} {} {}\n", name_of(source.goal), timing.rounds, timing.min_time.count(),
        timing.limits.time.count(), timing.limits.nodes.value_or(0),
        timing.limits.memory_bytes.value_or(0), shell_line(source.launcher));
    for (const results::Method& method : methods_of(source, every_core)) {
        meaning += fmt::format("{} {}\n", describe(method), method.threads.value_or(0));
    }
    for (const Program& program : source.programs) meaning += shell_line(program.command) + '\n';
    return meaning;
}

}  // namespace

Plan make_plan(Suite suite, ShardChoice shard, int cores) {
    Plan plan{std::move(suite), shard};
    std::string meaning = fmt::format("{}\n", plan.suite.seed);
    std::size_t dealt = 0;
    for (const Case& source : plan.suite.cases) {
        const std::size_t case_index = plan.methods.size();
        const std::size_t methods = plan.methods.emplace_back(methods_of(source, cores)).size();
        meaning += meaning_of(source);
        const std::size_t count = source.points.size() * source.instances + source.files.size();
        for (std::size_t ordinal = 0; ordinal < count; ++ordinal) {
            std::string name = instance_name(source, ordinal);
            meaning += name + '\n';
            // Whole instances are dealt out, so that no pair is split between machines.
            if (static_cast<int>(dealt++ % shard.count) + 1 != shard.index) continue;
            const auto position = static_cast<std::uint32_t>(plan.instances.size());
            plan.instances.push_back({std::move(name), case_index, ordinal, plan.cells.size()});
            for (std::uint32_t method = 0; method < methods; ++method) {
                plan.cells.push_back({position, method});
            }
        }
    }
    plan.fingerprint = short_fingerprint(meaning);
    return plan;
}

const Case& Plan::case_of(const PlannedInstance& instance) const {
    return suite.cases[instance.case_index];
}

const Case& Plan::case_of(const Cell& cell) const { return case_of(instances[cell.instance]); }

const results::Method& Plan::method_of(const Cell& cell) const {
    return methods[instances[cell.instance].case_index][cell.method];
}

std::uint64_t Plan::measurements() const {
    std::uint64_t total = 0;
    for (const Cell& cell : cells) total += case_of(cell).timing.rounds;
    return total;
}

int Plan::rounds() const {
    int most = 0;
    for (const Case& source : suite.cases) most = std::max(most, source.timing.rounds);
    return most;
}

std::vector<std::uint32_t> Plan::order(int round) const {
    std::vector<std::uint32_t> positions;
    for (std::uint32_t position = 0; position < cells.size(); ++position) {
        if (round <= case_of(cells[position]).timing.rounds) positions.push_back(position);
    }
    // Counting down from the last index keeps clear of the instances' own streams.
    Random(suite.seed, ~static_cast<std::uint64_t>(round)).shuffle(positions);
    return positions;
}

Recipe recipe_of(const Case& source, std::size_t ordinal) {
    return {source.family, source.points[ordinal / source.instances], source.timing.seed,
            ordinal % source.instances};
}

std::string slug(std::string_view name) {
    std::string kept;
    for (const unsigned char c : name.substr(0, 60)) {
        if (c < 0x80 && (std::isalnum(c) != 0 || c == '_')) {
            kept += static_cast<char>(c);
        } else if (!kept.empty() && kept.back() != '-') {
            kept += '-';
        }
    }
    if (kept.ends_with('-')) kept.pop_back();
    return kept.empty() ? "x" : kept;
}

}  // namespace coppice::bench
