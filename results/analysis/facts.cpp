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
    std::map<std::pair<Settings, std::string>, Instances> namesakes;
    for (const Record* record : records) {
        std::string& label = facts[record->instance].label;
        if (!label.empty()) continue;
        if (record->file) {
            const std::string name = name_of_file(*record);
            label = files_by_name[name].size() > 1 ? *record->file : name;
            if (instances_by_file[*record->file].size() > 1) label += ' ' + number_of(*record);
        } else {
            label = record->family ? number_of(*record) : record->instance;
        }
        namesakes[{record->parameters, label}].insert(record->instance);
    }
    // A file or a seed was changed before the run was extended.
    for (const auto& [name, instances] : namesakes) {
        if (instances.size() == 1) continue;
        for (const std::string& instance : instances) facts[instance].label = instance;
    }
}

struct Objectives {
    std::vector<ObjectiveValue> reached;
    std::vector<ObjectiveValue> printed;  // by stopped programs, and judged by nobody
    bool has_optimum = false;

    void add(const Record& record) {
        if (!record.objective || outcome_of(record.status) == Outcome::failed) return;
        (record.solutions ? reached : printed).push_back(*record.objective);
        has_optimum |= record.is_complete();
    }

    std::optional<ObjectiveValue> best(bool minimise) const {
        std::vector<ObjectiveValue> all = reached;
        if (!has_optimum) all.insert(all.end(), printed.begin(), printed.end());
        if (all.empty()) return std::nullopt;
        return minimise ? std::ranges::min(all) : std::ranges::max(all);
    }
};

}  // namespace

std::map<std::string, InstanceFacts> facts_of(const Records& records, const CaseInfo& info,
                                              const Run& run) {
    std::map<std::string, InstanceFacts> facts;
    give_labels(facts, records);
    for (auto& [instance, own] : facts) {
        if (run.instances.contains(instance)) own.promises = run.instances.at(instance).promises;
    }
    if (!traits_of(info.goal).has_objective) return facts;

    // Equal instances share a row, and so their objectives.
    std::map<std::string, Objectives> by_text;
    const auto objectives_of = [&](const std::string& instance) -> Objectives& {
        const auto hash = run.text_hashes.find(instance);
        return by_text[hash == run.text_hashes.end() ? instance : std::to_string(hash->second)];
    };
    for (const Record* record : records) {
        Objectives& objectives = objectives_of(record->instance);
        objectives.add(*record);
        if (const auto& known = facts[record->instance].promises.known)
            objectives.reached.push_back(known->objective());
    }
    const bool minimise =
        std::ranges::any_of(records, [](const Record* one) { return one->minimise == true; });
    for (auto& [instance, own] : facts) own.best_known = objectives_of(instance).best(minimise);
    return facts;
}

}  // namespace coppice::results
