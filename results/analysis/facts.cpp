#include <coppice/base/numbers.hpp>
#include <coppice/results/analysis/facts.hpp>

#include <algorithm>
#include <filesystem>

namespace coppice::results {
namespace {

// An instance's name ends in its index, or in its position in its file.
std::string number_of(const Record& record) {
    return '#' + record.instance.substr(record.instance.rfind('-') + 1);
}

std::string name_of_file(const Record& record) {
    return std::filesystem::path(*record.file).filename();
}

// The shortest that tell the instances apart.
void give_labels(std::map<std::string, InstanceFacts>& facts, const Records& records) {
    std::map<std::string, std::set<std::string>> files_by_name;
    std::map<std::string, Instances> instances_by_file;
    for (const Record* record : records) {
        if (!record->file) continue;
        files_by_name[name_of_file(*record)].insert(*record->file);
        instances_by_file[*record->file].insert(record->instance);
    }
    for (const Record* record : records) {
        std::string& label = facts[record->instance].label;
        if (!label.empty()) continue;
        if (!record->file) {
            label = record->family ? number_of(*record) : record->instance;
            continue;
        }
        label =
            files_by_name[name_of_file(*record)].size() > 1 ? *record->file : name_of_file(*record);
        if (instances_by_file[*record->file].size() > 1) label += ' ' + number_of(*record);
    }
}

}  // namespace

std::map<std::string, InstanceFacts> facts_of(const Records& records, const CaseInfo& info) {
    std::map<std::string, InstanceFacts> facts;
    give_labels(facts, records);
    if (!traits_of(info.goal).has_objective) return facts;

    const bool minimise =
        std::ranges::any_of(records, [](const Record* one) { return one->minimise == true; });
    for (const Record* record : records) {
        std::optional<std::int64_t>& best = facts[record->instance].best_known;
        const auto consider = [&](std::int64_t objective) {
            if (!best || (minimise ? objective < *best : objective > *best)) best = objective;
        };
        if (record->objective && outcome_of(record->status) != Outcome::failed)
            consider(*record->objective);
        if (record->file && info.known && info.known->contains(*record->file)) {
            consider(parse_integer(info.known->at(*record->file), INT64_MIN, INT64_MAX));
        }
    }
    return facts;
}

}  // namespace coppice::results
