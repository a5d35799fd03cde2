#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/check/replay.hpp>
#include <coppice/bench/run/verifier.hpp>
#include <coppice/bench/solving/claims.hpp>
#include <coppice/results/verdict/rulings.hpp>

#include <map>

namespace coppice::bench {
namespace {

using results::Record;
using results::StoredInstance;
using Difference = std::optional<std::string>;

std::string canonical_text(const Kernel& kernel, std::string_view text, const std::string& source) {
    if (!kernel.write) return without_comments(text);
    return kernel.write(read_instance(kernel, text, source));
}

Difference regenerate(const Kernel& kernel, const StoredInstance& stored) {
    const Family& family = find_family(kernel, stored.family);
    const Recipe recipe{&family, resolve(family, stored.parameters), stored.seed.value_or(1),
                        stored.index.value_or(0)};
    const std::string again =
        canonical_text(kernel, generate_text(kernel, recipe, ""), stored.name);
    try {
        if (again == canonical_text(kernel, stored.text, stored.name)) return std::nullopt;
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return fmt::format("instance {} is not what {} generates", stored.name, options_for(recipe));
}

// This machine may be much slower than the one that made the run, or have fewer cores.
SolveOnce search_to_repeat(const Record& record, const StoredInstance& stored) {
    SolveOnce request{{stored.kernel, stored.text, record.goal, record.method}};
    if (record.method.number("ranks")) {
        request.method = results::method_of(record.method.strategy, Engine::steal, usable_cores());
        request.method.set_options(record.method.options());
    }
    request.seed = record.solver_seed.value_or(0);
    const double workers = record.threads_used.value_or(1);
    const std::chrono::duration<double> patience(
        std::clamp(50 * workers * record.seconds.value_or(0), 10.0, 1e7));
    request.settings.time_limit = duration_cast<std::chrono::nanoseconds>(patience);
    return request;
}

Difference compare_searches(const Record& recorded, const Measurement& now,
                            const Promises& promises) {
    if (!now.is_complete()) {
        return fmt::format("it now ends as {}: {}", name_of(now.status),
                           now.message.value_or("it ran for over 50 times as long as it did"));
    }
    const Claim before = *claim_of(recorded);
    const Claim after = *claim_of(recorded.method, recorded.goal, now);
    const results::Change change = change_between(before, after, promises);
    if (change == results::Change::none) return std::nullopt;
    if (change == results::Change::nodes)
        return fmt::format("nodes was '{}', and is now '{}'", *before.nodes, *after.nodes);
    return fmt::format("its record {}, but it now {}", says(before), says(after));
}

// This program knows the kernel, and its verifier reads each stored answer again.
void weigh_again(const Registry& registry, results::Run& run, Executor& executor) {
    for (auto& [name, stored] : run.instances) {
        const Kernel& kernel = find_kernel(registry, stored.kernel);
        const std::optional<results::KnownAnswer> known = stored.promises.known;
        stored.promises =
            promises_of(kernel, stored.family ? &find_family(kernel, stored.family) : nullptr);
        stored.promises.known = known;
    }
    Verifier verifier(executor);
    for (Record& record : run.records) {
        if (!record.is_complete() || !run.instances.contains(record.instance)) continue;
        const StoredInstance& stored = run.instances.at(record.instance);
        verifier.verify(record, find_kernel(registry, stored.kernel), record.goal, stored);
    }
    rule_on(run);
}

// Keeps one fresh search for all the rounds of a cell that have the same seed.
struct Replayer {
    const Registry& registry;
    Executor& executor;
    Replayed& tally;
    std::map<std::tuple<std::string, Method, std::optional<std::uint64_t>>, Measurement> fresh = {};

    Difference confirm(const Record& record, const StoredInstance& stored, bool was_refuted) {
        const std::optional<Claim> claim = claim_of(record);
        if (!claim || claim->rejection) return record.message.value_or("its record has no answer");
        if (!record.method.is_program()) {
            find_strategy(find_kernel(registry, stored.kernel), record.method.strategy,
                          record.goal);
            if (auto difference =
                    compare_searches(record, search_again(record, stored), stored.promises)) {
                return difference;
            }
        }
        const bool is_open = record.method.is_program() && !record.is_verified();
        ++(is_open || was_refuted ? tally.skipped : tally.confirmed);
        return record.is_complete() || was_refuted ? std::nullopt : record.message;
    }

    const Measurement& search_again(const Record& record, const StoredInstance& stored) {
        const auto [cell, is_new] =
            fresh.try_emplace({stored.name, record.method, record.solver_seed});
        if (is_new) {
            ++tally.searches;
            cell->second = measurement_of(executor.ask(search_to_repeat(record, stored)));
        }
        return cell->second;
    }
};

}  // namespace

Replayed replay(const Registry& registry, results::Run run, Executor& executor,
                const OnProgress& on_progress) {
    Replayed tally;
    for (const auto& [name, stored] : run.instances) {
        if (!stored.family) continue;
        on_progress({"regenerating", tally.regenerated++, run.instances.size()});
        tally.difference = regenerate(find_kernel(registry, stored.kernel), stored);
        if (tally.difference) return tally;
    }

    const std::vector<Record> as_read = run.records;
    weigh_again(registry, run, executor);
    Replayer replayer{registry, executor, tally};
    for (std::size_t i = 0; i < as_read.size() && !tally.difference; ++i) {
        const Record& record = as_read[i];
        on_progress({"replaying", i, as_read.size()});
        if (record.own_status() != RecordStatus::complete || !record.method.is_of_this_build()) {
            ++tally.skipped;
            continue;
        }
        const auto stored = run.instances.find(record.instance);
        const Difference difference =
            stored == run.instances.end()
                ? "its instance is missing from instances/"
                : replayer.confirm(run.records[i], stored->second, !record.is_complete());
        if (!difference) continue;
        tally.difference = fmt::format("instance {} by {}, round {}: {}", record.instance,
                                       describe(record.method), record.round, *difference);
    }
    return tally;
}

}  // namespace coppice::bench
