#include <coppice/bench/checking/replay.hpp>
#include <coppice/bench/running/worker.hpp>
#include <coppice/bench/solving/judge.hpp>
#include <coppice/kernels/text/names.hpp>

#include <fmt/format.h>

#include <map>

namespace coppice::bench {
namespace {

using results::Record;
using results::StoredInstance;
using Difference = std::optional<std::string>;

std::string canonical_text(const Entry& entry, std::string_view text, const std::string& source) {
    if (!entry.kernel.write) return without_comments(text);
    return entry.kernel.write(read_instance(entry, text, source));
}

Difference regenerate(const Entry& entry, const StoredInstance& stored) {
    const Family& family = find_family(entry, stored.family);
    const Recipe recipe{&family, resolve(family, stored.parameters), stored.seed.value_or(1),
                        stored.index.value_or(0)};
    const std::string again = canonical_text(entry, generate_text(entry, recipe, ""), stored.name);
    try {
        if (again == canonical_text(entry, stored.text, stored.name)) return std::nullopt;
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return fmt::format("instance {} is not what {} generates", stored.name, options_for(recipe));
}

// This machine may be much slower than the one that made the run, or have fewer cores.
Job job_to_repeat(const Record& record, const StoredInstance& stored) {
    results::Method method = record.key.method;
    if (method.ranks) method = {method.strategy, name_of(Engine::steal), usable_cores()};
    const double workers = record.threads_used.value_or(1);
    const std::chrono::duration<double> patience(
        std::clamp(50 * workers * record.seconds.value_or(0), 10.0, 1e7));
    return {.errand = Errand::solve,
            .kernel = stored.kernel,
            .instance = stored.text,
            .goal = parse_goal(record.goal),
            .method = method,
            .limits = {.time = std::chrono::duration_cast<std::chrono::nanoseconds>(patience)}};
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

Difference compare_searches(const Record& recorded, const Record& now, Goal goal) {
    if (now.status != results::Status::complete) {
        return fmt::format("it now ends as {}: {}", name_of(now.status), now.message.value_or(""));
    }
    const bool is_sequential = recorded.key.method.engine == name_of(Engine::sequential);
    const bool has_one_answer = is_sequential || (goal != Goal::any && goal != Goal::best);
    for (const Difference& difference :
         {differ("solutions", recorded.solutions, now.solutions),
          differ("the objective", recorded.objective, now.objective),
          has_one_answer ? differ("the answer", recorded.answer, now.answer) : std::nullopt,
          is_sequential || goal == Goal::count ? differ("nodes", recorded.nodes, now.nodes)
                                               : std::nullopt}) {
        if (difference) return difference;
    }
    return std::nullopt;
}

Verdict judge_again(const Entry& entry, const Record& record, const StoredInstance& stored) {
    const Instance instance = read_instance(entry, stored.text, stored.name);
    const Evidence evidence{.reference = &stored.reference,
                            .any_solution_will_do = record.key.method.engine == program_engine};
    return judge({entry.kernel, instance, parse_goal(record.goal)}, record.answer.value_or(""),
                 evidence);
}

// Keeps one fresh search a cell, for all its rounds.
class Replayer {
public:
    Replayer(const Catalogue& catalogue, const std::stop_token& stop, Replayed& tally)
        : catalogue_(catalogue), stop_(stop), tally_(tally) {}

    Difference confirm(const Record& record, const StoredInstance& stored) {
        const Entry& entry = catalogue_.find(stored.kernel);
        if (record.key.method.engine != program_engine) {
            const Goal goal = parse_goal(record.goal);
            find_strategy(entry.kernel, record.key.method.strategy, goal);
            const Record& now = search_again(record, stored);
            if (now.status == results::Status::time_limit) {
                ++tally_.skipped;
                return std::nullopt;
            }
            if (Difference difference = compare_searches(record, now, goal)) return difference;
        }
        const Verdict verdict = judge_again(entry, record, stored);
        const bool is_open = record.key.method.engine == program_engine && !verdict.verified;
        ++(is_open ? tally_.skipped : tally_.confirmed);
        return verdict.refutes_reference ? std::nullopt : verdict.fault;
    }

private:
    const Record& search_again(const Record& record, const StoredInstance& stored) {
        const auto [cell, is_new] = fresh_.try_emplace({stored.name, record.key.method});
        if (is_new) {
            ++tally_.searches;
            cell->second = dispatch(job_to_repeat(record, stored), stop_).record;
        }
        return cell->second;
    }

    const Catalogue& catalogue_;
    const std::stop_token& stop_;
    Replayed& tally_;
    std::map<std::pair<std::string, results::Method>, Record> fresh_;
};

}  // namespace

Replayed replay(const Catalogue& catalogue, const results::Run& run,
                const std::vector<StoredInstance>& instances, const std::stop_token& stop,
                const std::function<void(const Progress&)>& on_progress) {
    Replayed tally;
    std::map<std::string_view, const StoredInstance*> by_name;
    for (const StoredInstance& stored : instances) {
        by_name[stored.name] = &stored;
        if (!stored.family) continue;
        on_progress({"regenerating", tally.regenerated++, instances.size()});
        tally.difference = regenerate(catalogue.find(stored.kernel), stored);
        if (tally.difference) return tally;
    }

    Replayer replayer(catalogue, stop, tally);
    for (const Record& record : run.records) {
        on_progress({"replaying", tally.confirmed + tally.skipped, run.records.size()});
        if (record.status != results::Status::complete) {
            ++tally.skipped;
            continue;
        }
        const results::Key& key = record.key;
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
