#include <coppice/base/error.hpp>
#include <coppice/results/analysis/two_runs.hpp>

#include <algorithm>
#include <set>

namespace coppice::results {

Run as_one_race(const Run& old_run, Run new_run) {
    Run race = std::move(new_run);
    std::erase_if(race.records, [](const Record& one) { return !one.method.is_of_this_build(); });
    race.manifest.other_builds = {{old_run_build, old_run.manifest.build}};
    race.manifest.stopping_rule.reset();
    race.instances.insert(old_run.instances.begin(), old_run.instances.end());
    race.text_hashes.insert(old_run.text_hashes.begin(), old_run.text_hashes.end());

    std::map<std::string, Goal> goals;
    std::set<std::pair<std::string, Method>> cells;
    for (const Record& record : race.records) {
        goals[record.case_name] = record.goal;
        cells.emplace(record.instance, record.method);
    }
    bool has_common = false;
    for (Record record : old_run.records) {
        if (!record.method.is_of_this_build()) continue;
        // A case that kept its name but now solves something else is not the same case.
        const auto same = goals.find(record.case_name);
        if (same != goals.end() && same->second != record.goal) {
            record.case_name += fmt::format(" ({})", name_of(record.goal));
        } else {
            has_common |= cells.contains({record.instance, record.method});
        }
        record.method.set(build_setting, old_run_build);
        record.sitting = 0;
        race.records.push_back(std::move(record));
    }
    if (has_common) return race;
    throw UserError(
        "the two runs have no measurement in common; compare two runs of the same suite");
}

// The new run need not go beyond its plan if the suite now plans fewer rounds, or if the old run
// added rounds to reach a precision.
std::map<std::string, int> rounds_owed(const Manifest& old_run, const Manifest& new_run) {
    std::map<std::string, int> owed;
    for (const CaseInfo& info : old_run.cases) {
        const auto now = std::ranges::find(new_run.cases, info.name, &CaseInfo::name);
        if (old_run.stopping_rule) owed[info.name] = info.rounds;
        if (now != new_run.cases.end() && now->rounds < info.rounds) owed[info.name] = now->rounds;
    }
    return owed;
}

}  // namespace coppice::results
