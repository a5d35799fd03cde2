#include <coppice/results/disputes.hpp>
#include <coppice/results/merge.hpp>
#include <coppice/results/statistics/drift.hpp>
#include <coppice/results/statistics/study.hpp>
#include <coppice/results/store/differences.hpp>
#include <coppice/results/tables/cells.hpp>
#include <coppice/results/tables/sentences.hpp>
#include <coppice/results/tables/text.hpp>
#include <coppice/results/warnings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace coppice::results {
namespace {

using Lines = std::vector<std::string>;

constexpr double noticeable_load = 0.25;  // cores
constexpr double noticeable_drift = 1.10;
constexpr std::size_t most_failures_shown = 10;

void check_failures(const Run& run, Lines& lines) {
    std::map<std::tuple<std::string, std::string, Status>, std::vector<const Record*>> groups;
    for (const Record& record : run.records) {
        if (outcome_of(record.status) != Outcome::failed) continue;
        groups[{record.key.case_name, record.key.method.strategy, record.status}].push_back(
            &record);
    }
    std::size_t shown = 0;
    for (const auto& [group, records] : groups) {
        if (++shown > most_failures_shown) {
            lines.push_back(
                fmt::format("{} more strategies failed; `coppice export` lists them all.",
                            groups.size() - most_failures_shown));
            break;
        }
        const Record& first = *records.front();
        lines.push_back(fmt::format(
            "In {}, {} {} on {}{}{}", first.key.case_name, describe(first.key.method),
            first.status == Status::crash ? "crashed" : "gave a wrong answer", first.key.instance,
            records.size() > 1 ? " and " + counted(records.size() - 1, "more time") : "",
            first.message ? ": " + shortened(*first.message, 400) : "."));
    }
}

void check_disputes(const Run& run, Lines& lines) {
    std::set<std::pair<std::string, std::string>> shown;
    for (const auto& [record, witness, is_settled] : disputes_in(run)) {
        if (shown.size() == most_failures_shown) break;
        if (!shown.emplace(record->key.case_name, record->key.method.strategy).second) continue;
        const auto claim = [](const Record& one) {
            return fmt::format("{} answers \"{}\"", describe(one.key.method),
                               shortened(replaced(one.answer.value_or(""), "\n", "/"), 100));
        };
        lines.push_back(fmt::format(
            "On {}, {} but {}: {}.", record->key.instance, claim(*record), claim(*witness),
            is_settled ? "the first is wrong, as the verifier accepts the second"
                       : "one of them is wrong"));
    }
}

void check_references(const Run& run, Lines& lines) {
    const auto refutation = std::ranges::find_if(run.records, [](const Record& record) {
        return record.status == Status::complete && record.message;
    });
    if (refutation == run.records.end()) return;
    lines.push_back(
        fmt::format("On {}, {}.", refutation->key.instance, shortened(*refutation->message, 400)));
}

void check_memory(const Run& run, Lines& lines) {
    const auto count = std::ranges::count(run.records, Status::memory_limit, &Record::status);
    if (count == 0) return;
    lines.push_back(fmt::format("Out of memory: {}, with no time and no bound on it.",
                                counted(count, "measurement")));
}

void check_build(const Run& run, Lines& lines) {
    if (run.manifest.build.optimised) return;
    lines.emplace_back(
        "This is a debug or sanitizer build, not optimised, so its times say little. "
        "Build with CMAKE_BUILD_TYPE=Release.");
}

// A cell that did not complete is owed no later rounds.
void check_finished(const Run& run, Lines& lines) {
    std::map<std::string, int> rounds;
    for (const Case& spec : run.manifest.cases) rounds[spec.name] = spec.rounds;
    std::uint64_t planned = 0;
    for (const Shard& shard : run.manifest.shards) planned += shard.planned;
    std::uint64_t done = run.records.size();
    for (const Record& record : run.records) {
        if (record.status == Status::complete) continue;
        done += std::max(rounds[record.key.case_name] - record.key.round, 0);
    }
    if (done >= planned) return;
    lines.push_back(
        fmt::format("The run is unfinished: {} of {} measurements are missing. Repeat "
                    "its command with the same --out to finish it.",
                    planned - done, planned));
}

void check_shards(const Run& run, Lines& lines) {
    const Manifest& manifest = run.manifest;
    Lines missing;
    for (const int index : missing_shards(manifest)) missing.push_back(fmt::to_string(index));
    if (!missing.empty()) {
        lines.push_back(fmt::format(
            "This is only part of the suite: of {} shards, {} {} missing. "
            "`coppice merge` joins them.",
            manifest.shard_count, listed(missing, 12), missing.size() == 1 ? "is" : "are"));
    }
    for (const Shard& shard : manifest.shards) {
        const auto difference = machine_difference(shard.machine, manifest.shards[0].machine);
        if (!difference) continue;
        lines.push_back(
            fmt::format("Shard {} ran on {}. Each pair is from one machine, but mean "
                        "times mix them.",
                        shard.index, *difference));
        break;
    }
}

void check_cores(const Run& run, Lines& lines) {
    int workers = 0;
    for (const Record& record : run.records)
        workers = std::max(workers, workers_of(record.key.method));
    const bool has_ranks = std::ranges::any_of(
        run.records, [](const Record& record) { return record.key.method.ranks > 1; });
    for (const Shard& shard : run.manifest.shards) {
        if (workers <= shard.machine.usable_cores) continue;
        lines.push_back(
            fmt::format("Some searches had {} threads in all, more than the {}, so their "
                        "times do not show how they scale{}.",
                        workers, counted(shard.machine.usable_cores, "usable core"),
                        has_ranks ? " (unless the ranks ran on other machines)" : ""));
        break;
    }
}

void check_load(const Run& run, Lines& lines) {
    std::size_t samples = 0;
    std::vector<double> busy;
    for (const Calibration& calibration : run.calibration) {
        samples += calibration.other_load.has_value();
        if (calibration.other_load >= noticeable_load) busy.push_back(*calibration.other_load);
    }
    // A moment's load spoils one round of a few cells, which their medians shrug off.
    if (busy.empty() || busy.size() * 5 < samples) return;
    lines.push_back(fmt::format(
        "There was other load on the machine: about {:.1f} cores busy for {} of the run. Times, "
        "and "
        "parallel ones most, may be too long.",
        median(busy), percent(static_cast<double>(busy.size()) / static_cast<double>(samples))));
}

void check_drift(const Run& run, Lines& lines) {
    double worst = 1;
    for (const Shard& shard : run.manifest.shards) {
        worst = std::max(worst, drift_within(run, shard.index).value_or(1));
    }
    if (worst < noticeable_drift) return;
    lines.push_back(
        fmt::format("The machine's speed drifted by {} during the run. Shuffled rounds "
                    "keep comparisons fair, but times are that much less certain.",
                    percent(worst - 1)));
}

void check_records(const Run& run, Lines& lines) {
    std::size_t unverified = 0;
    std::size_t untimed = 0;
    for (const Record& record : run.records) {
        if (record.status != Status::complete) continue;
        unverified += !record.verified;
        untimed += !(record.seconds > 0);
    }
    if (unverified > 0) {
        lines.push_back(
            fmt::format("Unverified: {} that neither a verifier nor a finished reference "
                        "search could judge.",
                        counted(unverified, "answer")));
    }
    if (untimed > 0) {
        lines.push_back(
            fmt::format("Left out: {} with no time.", counted(untimed, "complete record")));
    }
}

}  // namespace

std::vector<std::string> warnings(const Run& run) {
    Lines lines;
    for (const auto check :
         {check_failures, check_disputes, check_references, check_memory, check_build,
          check_finished, check_shards, check_cores, check_load, check_drift, check_records}) {
        check(run, lines);
    }
    for (std::string& line : lines) line = printable(line);
    return lines;
}

}  // namespace coppice::results
