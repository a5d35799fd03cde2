#include <coppice/base/text.hpp>
#include <coppice/base/units.hpp>
#include <coppice/results/analysis/drift.hpp>
#include <coppice/results/analysis/series.hpp>
#include <coppice/results/analysis/warnings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace coppice::results {
namespace {

constexpr double noticeable_load = 0.25;  // cores
constexpr double noticeable_drift = 1.10;
constexpr std::size_t most_failures_shown = 10;

struct Warnings {
    std::vector<std::string> lines;

    template <class... Values>
    void add(fmt::format_string<Values...> text, Values&&... values) {
        lines.push_back(printable(fmt::format(text, std::forward<Values>(values)...)));
    }
};

void check_failures(const Run& run, Warnings& out) {
    std::map<std::tuple<std::string, std::string, RecordStatus>, Records> failures;
    for (const Record& record : run.records) {
        if (outcome_of(record.status) != Outcome::failed) continue;
        failures[{record.case_name, record.method.strategy, record.status}].push_back(&record);
    }
    std::size_t shown = 0;
    for (const auto& [failure, records] : failures) {
        if (++shown > most_failures_shown) {
            return out.add(
                "{} failed; `coppice export` lists them all.",
                counted(failures.size() - most_failures_shown, "more strategy", "more strategies"));
        }
        const Record& first = *records.front();
        out.add("In {}, {} {} on {}{}{}", first.case_name, describe(first.method),
                first.status == RecordStatus::crash ? "crashed" : "gave a wrong answer",
                first.instance,
                records.size() > 1 ? " and " + counted(records.size() - 1, "more time") : "",
                first.message ? ": " + shortened(*first.message, 400) : ".");
    }
}

void check_disputes(const Run& run, Warnings& out) {
    std::set<std::pair<std::string, std::string>> shown;
    for (const Record& record : run.records) {
        if (!record.disputed || shown.size() == most_failures_shown) continue;
        if (!shown.emplace(record.case_name, record.method.strategy).second) continue;
        out.add("On {}, {} is disputed: {}.", record.instance, describe(record.method),
                shortened(record.message.value_or(""), 500));
    }
    // A strategy that is only asked for reference has no record to show that it is wrong.
    for (const Record& record : run.records) {
        if (record.is_wrong_or_disputed()) shown.emplace(record.case_name, record.method.strategy);
    }
    for (const auto& [name, instance] : run.instances) {
        for (const Reference& one : instance.references) {
            if (!one.is_wrong_or_disputed() ||
                !shown.emplace(instance.case_name, one.method.strategy).second)
                continue;
            out.add("On {}, the reference search, by {}, is {}: {}.", name, one.method.strategy,
                    one.disputed ? "disputed" : "wrong", shortened(one.message.value_or(""), 500));
        }
    }
}

void check_memory(const Run& run, Warnings& out) {
    const auto count = std::ranges::count(run.records, RecordStatus::memory_limit, &Record::status);
    if (count == 0) return;
    out.add("Out of memory: {}, with no time, not even a lower bound.",
            counted(count, "measurement"));
}

void check_build(const Run& run, Warnings& out) {
    if (run.manifest.build.optimised) return;
    out.add(
        "This is a debug or sanitizer build, not optimised, so its times say little. "
        "Build with CMAKE_BUILD_TYPE=Release.");
}

void check_other_builds(const Run& run, Warnings& out) {
    for (const OtherBuild& other : run.manifest.other_builds) {
        if (!other.build.optimised) {
            out.add("The build {} is a debug or sanitizer build, not optimised.", other.name);
        }
        if (other.build.fingerprint == run.manifest.build.fingerprint) {
            out.add("The build {} is the same program as this one, byte for byte.", other.name);
        }
        for (const std::string& mismatch : other.mismatches) out.add("{}", mismatch);
    }
}

void check_sittings(const Run& run, Warnings& out) {
    const auto& earlier = run.manifest.earlier_sittings;
    if (std::ranges::count(earlier, run.manifest.build, &Sitting::build) == std::ssize(earlier))
        return;
    out.add(
        "The run was extended by another build. A row that needed more measurements was measured "
        "anew, and `compare --by build` has its older records. Any other row shows its strategy as "
        "it was then.");
}

// A cell that did not complete is not run again, so its later rounds are not missing.
void check_finished(const Run& run, Warnings& out) {
    std::map<std::string, int> rounds;
    for (const CaseInfo& info : run.manifest.cases) rounds[info.name] = info.rounds;
    std::uint64_t planned = 0;
    for (const Shard& shard : run.manifest.shards) planned += shard.planned;
    std::uint64_t done = run.records.size();
    for (const Record& record : run.records) {
        if (record.ends_its_cell()) done += std::max(rounds[record.case_name] - record.round, 0);
    }
    if (done >= planned) return;
    out.add(
        "The run is unfinished: {} of {} measurements are missing. Repeat its command with "
        "the same --out to finish it.",
        planned - done, planned);
}

void check_shards(const Run& run, Warnings& out) {
    const Manifest& manifest = run.manifest;
    std::vector<std::string> missing;
    for (const int index : manifest.missing_shards()) missing.push_back(std::to_string(index));
    if (!missing.empty()) {
        out.add(
            "This is only part of the suite: of {} shards, {} {} missing. `coppice merge` "
            "joins them.",
            manifest.shard_count, listed(missing, 12), missing.size() == 1 ? "is" : "are");
    }
    for (const Shard& shard : manifest.shards) {
        const auto difference = machine_difference(shard.machine, manifest.shards[0].machine);
        if (!difference) continue;
        return out.add(
            "Shard {} ran on {}. Each pair is from one machine, but mean times mix them.",
            shard.index, *difference);
    }
}

void check_cores(const Run& run, Warnings& out) {
    int workers = 0;
    bool has_ranks = false;
    for (const Record& record : run.records) {
        workers = std::max(workers, record.method.workers());
        has_ranks |= record.method.number("ranks") > 1;
    }
    for (const Shard& shard : run.manifest.shards) {
        if (workers <= shard.machine.usable_cores) continue;
        return out.add(
            "Some searches had {} threads in all, more than the {}, so their times do "
            "not show how they scale{}.",
            workers, counted(shard.machine.usable_cores, "usable core"),
            has_ranks ? " (unless the ranks ran on other machines)" : "");
    }
}

void check_load(const Run& run, Warnings& out) {
    double samples = 0;
    std::vector<double> busy;
    for (const Calibration& calibration : run.calibration) {
        samples += calibration.other_load.has_value();
        if (calibration.other_load >= noticeable_load) busy.push_back(*calibration.other_load);
    }
    // A moment's load spoils one round of a few cells, which barely moves their medians.
    if (busy.empty() || busy.size() * 5 < samples) return;
    out.add(
        "There was other load on the machine: about {:.1f} cores busy for {} of the run. "
        "Times, and parallel ones most, may be too long.",
        median(busy), format_percent(busy.size() / samples));
}

void check_drift(const Run& run, Warnings& out) {
    double worst = 1;
    for (const Shard& shard : run.manifest.shards) {
        worst = std::max(worst, drift_within(run, shard.index).value_or(1));
    }
    if (worst < noticeable_drift) return;
    out.add(
        "The machine's speed drifted by {} during the run. Shuffled rounds keep comparisons "
        "fair, but times are that much less certain.",
        format_percent(worst - 1));
}

void check_records(const Run& run, Warnings& out) {
    std::size_t unverified = 0;
    std::size_t untimed = 0;
    for (const Record& record : run.records) {
        unverified += record.is_complete() && !record.is_verified();
        untimed += record.is_complete() && !(record.seconds > 0);
    }
    if (unverified > 0) {
        out.add(
            "Unverified: {} that no verifier could judge and no other strategy confirmed. `check` "
            "tests a strategy on small instances.",
            counted(unverified, "answer"));
    }
    if (untimed > 0) out.add("Left out: {} with no time.", counted(untimed, "complete record"));
}

void check_same_machines(const Manifest& before, const Manifest& after, Warnings& out) {
    for (const Shard& shard : after.shards) {
        auto same = std::ranges::find(before.shards, shard.index, &Shard::index);
        if (same == before.shards.end()) same = before.shards.begin();
        if (same == before.shards.end()) return;
        const auto difference = machine_difference(shard.machine, same->machine);
        if (!difference) continue;
        return out.add(
            "The machines differ: the new run was on {}, so a change in time may be due to the "
            "machine and not the code.",
            *difference);
    }
}

}  // namespace

std::vector<std::string> warnings(const Run& run) {
    Warnings out;
    for (const auto check : {check_failures, check_disputes, check_memory, check_build,
                             check_other_builds, check_sittings, check_finished, check_shards,
                             check_cores, check_load, check_drift, check_records}) {
        check(run, out);
    }
    return out.lines;
}

std::vector<std::string> warnings_between(const Run& old_run, const Run& new_run,
                                          std::size_t unmatched) {
    Warnings out;
    check_same_machines(old_run.manifest, new_run.manifest, out);
    for (const CaseInfo& info : new_run.manifest.cases) {
        const auto old = std::ranges::find(old_run.manifest.cases, info.name, &CaseInfo::name);
        if (old == old_run.manifest.cases.end()) continue;
        for (const auto& [what, fingerprint] : info.conditions) {
            if (!old->conditions.contains(what) || old->conditions.at(what) == fingerprint)
                continue;
            out.add("The runs measured {} with different {}.", info.name, what);
        }
    }
    const std::optional<std::string>& before = old_run.manifest.instruction_counter;
    const std::optional<std::string>& after = new_run.manifest.instruction_counter;
    if (before && after && before != after) {
        out.add("The runs counted instructions differently ({}, then {}), so counts may differ.",
                *before, *after);
    }
    if (unmatched > 0) {
        out.add("Left out: {} that only one of the runs has.", counted(unmatched, "row"));
    }
    if (!drift_between(old_run, new_run)) {
        out.add("A run has no calibration searches, so machine drift could look like a change.");
    }
    for (const std::string& line : warnings(old_run)) out.add("Old run: {}", line);
    for (const std::string& line : warnings(new_run)) out.add("New run: {}", line);
    return out.lines;
}

}  // namespace coppice::results
