#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/check/replay.hpp>
#include <coppice/bench/run/verifier.hpp>
#include <coppice/bench/solving/evidence.hpp>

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
    const double workers = record.threads_used.value_or(1);
    const std::chrono::duration<double> patience(
        std::clamp(50 * workers * record.seconds.value_or(0), 10.0, 1e7));
    request.settings.time_limit = duration_cast<std::chrono::nanoseconds>(patience);
    return request;
}

template <class Value>
Difference differ(std::string_view what, const std::optional<Value>& recorded,
                  const std::optional<Value>& now) {
    if (recorded == now) return std::nullopt;
    const auto show = [](const std::optional<Value>& value) {
        return value ? quote(fmt::format("{}", *value)) : "nothing";
    };
    return fmt::format("{} was {}, and is now {}", what, show(recorded), show(now));
}

Difference compare_searches(const Record& recorded, const Measurement& now) {
    if (!now.is_complete()) {
        return fmt::format("it now ends as {}: {}", name_of(now.status),
                           now.message.value_or("it ran for over 50 times as long as it did"));
    }
    const Engine engine = *recorded.method.engine;
    for (const Difference& difference :
         {differ("solutions", recorded.solutions, now.solutions),
          differ("the objective", recorded.objective, now.objective),
          repeats_answer(recorded.goal, engine) ? differ("the answer", recorded.answer, now.answer)
                                                : std::nullopt,
          repeats_nodes(recorded.goal, engine) ? differ("nodes", recorded.nodes, now.nodes)
                                               : std::nullopt}) {
        if (difference) return difference;
    }
    return std::nullopt;
}

// Keeps one fresh search per cell, for all its rounds.
class Replayer {
public:
    Replayer(const Registry& registry, Executor& executor, Replayed& tally)
        : registry_(registry), executor_(executor), verifier_(executor), tally_(tally) {}

    // All records come first, since one may vouch for another.
    void recall(const Record& record, const StoredInstance& stored) {
        const Kernel& kernel = find_kernel(registry_, stored.kernel);
        const Family* family = stored.family ? &find_family(kernel, stored.family) : nullptr;
        const auto [place, is_new] =
            evidence_.try_emplace(stored.name, kernel, record.goal, family);
        if (is_new) place->second.add(stored);
        place->second.add(claim_of(record.method, verified(record, stored)));
    }

    Difference confirm(const Record& record, const StoredInstance& stored) {
        if (!record.method.is_program()) {
            find_strategy(find_kernel(registry_, stored.kernel), record.method.strategy,
                          record.goal);
            if (auto difference = compare_searches(record, search_again(record, stored))) {
                return difference;
            }
        }
        const Measurement measured = verified(record, stored);
        const std::optional<Claim> claim = claim_of(record.method, measured);
        if (!claim) return measured.message.value_or("its record has no answer");
        const Ruling ruling = evidence_.at(stored.name).rule_on(*claim);
        const bool is_open =
            record.method.is_program() && ruling.voucher == results::Voucher::nothing;
        ++(is_open ? tally_.skipped : tally_.confirmed);
        return ruling.fault;
    }

private:
    Measurement verified(Record record, const StoredInstance& stored) {
        verifier_.verify(record, find_kernel(registry_, stored.kernel), record.goal, stored);
        return record;
    }

    const Measurement& search_again(const Record& record, const StoredInstance& stored) {
        const auto [cell, is_new] = fresh_.try_emplace({stored.name, record.method});
        if (is_new) {
            ++tally_.searches;
            cell->second = measurement_of(executor_.ask(search_to_repeat(record, stored)));
        }
        return cell->second;
    }

    const Registry& registry_;
    Executor& executor_;
    Verifier verifier_;
    Replayed& tally_;
    std::map<std::string, Evidence> evidence_;  // by instance
    std::map<std::pair<std::string, Method>, Measurement> fresh_;
};

}  // namespace

Replayed replay(const Registry& registry, const results::Run& run,
                const std::vector<StoredInstance>& instances, Executor& executor,
                const OnProgress& on_progress) {
    Replayed tally;
    std::map<std::string_view, const StoredInstance*> by_name;
    for (const StoredInstance& stored : instances) {
        by_name[stored.name] = &stored;
        if (!stored.family) continue;
        on_progress({"regenerating", tally.regenerated++, instances.size()});
        tally.difference = regenerate(find_kernel(registry, stored.kernel), stored);
        if (tally.difference) return tally;
    }

    Replayer replayer(registry, executor, tally);
    for (const Record& record : run.records) {
        const auto stored = by_name.find(record.instance);
        if (stored != by_name.end()) replayer.recall(record, *stored->second);
    }
    for (const Record& record : run.records) {
        on_progress({"replaying", tally.confirmed + tally.skipped, run.records.size()});
        if (!record.is_complete() || !record.method.is_of_this_build()) {
            ++tally.skipped;
            continue;
        }
        const results::Key& key = record.key();
        const auto stored = by_name.find(key.instance);
        const Difference difference = stored == by_name.end()
                                          ? "its instance is missing from instances/"
                                          : replayer.confirm(record, *stored->second);
        if (difference) {
            tally.difference = fmt::format("instance {} by {}, round {}: {}", key.instance,
                                           describe(key.method), key.round, *difference);
            break;
        }
    }
    return tally;
}

}  // namespace coppice::bench
