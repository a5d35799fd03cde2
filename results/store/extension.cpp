#include <coppice/base/error.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/results/store/extension.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

void add_missing(auto& items, const auto& others) {
    for (const auto& other : others) {
        if (std::ranges::count(items, other) == 0) items.push_back(other);
    }
}

void keep_earlier(CaseInfo& info, const CaseInfo& earlier) {
    if (info.kernel != earlier.kernel || info.goal != earlier.goal) {
        throw UserError(
            "--extend: the case {} was {} with the goal {}; give the new one another name",
            quote(info.name), earlier.kernel, name_of(earlier.goal));
    }
    for (const auto& [what, fingerprint] : earlier.conditions) {
        if (info.conditions.try_emplace(what, fingerprint).first->second == fingerprint) continue;
        throw UserError(
            "--extend: the case {} was measured with other {}, so its old and new records could "
            "not be compared; undo that change, or use another name",
            quote(info.name), what);
    }
    for (const Idea& idea : earlier.ideas) {
        if (std::ranges::count(info.strategies, idea.strategy) == 0) info.ideas.push_back(idea);
    }
    add_missing(info.strategies, earlier.strategies);
    add_missing(info.swept, earlier.swept);
}

}  // namespace

Manifest extended(const Manifest& stored, Manifest wanted) {
    wanted.earlier_sittings = stored.earlier_sittings;
    wanted.earlier_sittings.push_back(
        {stored.command, stored.suite, stored.build, stored.shards.front().started});
    for (const CaseInfo& earlier : stored.cases) {
        const auto same = std::ranges::find(wanted.cases, earlier.name, &CaseInfo::name);
        same == wanted.cases.end() ? wanted.cases.push_back(earlier) : keep_earlier(*same, earlier);
    }
    return wanted;
}

void set_earlier_builds_apart(Run& run, const std::set<RowKey>& reopened) {
    std::vector<Build> builds;
    builds.reserve(run.manifest.earlier_sittings.size() + 1);
    for (const Sitting& sitting : run.manifest.earlier_sittings) builds.push_back(sitting.build);
    if (builds.empty()) return;
    builds.push_back(run.manifest.build);
    const auto sitting_of = [&](const Record& record) {
        return std::clamp<std::size_t>(record.sitting.value_or(1), 1, builds.size()) - 1;
    };
    std::map<RowKey, std::size_t> latest;
    for (const RowKey& row : reopened) latest[row] = builds.size() - 1;
    for (const Record& record : run.records) {
        std::size_t& sitting = latest[{record.case_name, record.parameters, record.method}];
        sitting = std::max(sitting, sitting_of(record));
    }
    for (Record& record : run.records) {
        const Build& own = builds[sitting_of(record)];
        const Build& of_row =
            builds[latest.at({record.case_name, record.parameters, record.method})];
        // A program whose files are on record is known to be the same, whatever started it.
        if (own == of_row || record.program_files) continue;
        record.method.set(build_setting, fmt::format("sitting-{}", std::ranges::find(builds, own) -
                                                                       builds.begin() + 1));
    }
}

void ProgramVersions::add(const std::string& case_name, const std::string& program,
                          const Settings& files) {
    Settings& earlier = files_[{case_name, program}];
    for (const auto& [file, fingerprint] : files) {
        if (earlier.try_emplace(file, fingerprint).first->second == fingerprint) continue;
        throw UserError(
            "case {}: the file {} of the program {} has changed since it was first measured, and "
            "two versions cannot share a row; put the old file back, give the program another name "
            "and add --extend, or start a new run",
            quote(case_name), quote(file), quote(program));
    }
}

void ProgramVersions::add(const Record& record) {
    if (record.program_files) add(record.case_name, record.method.strategy, *record.program_files);
}

}  // namespace coppice::results
