#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
#include <coppice/results/store/extension.hpp>
#include <coppice/results/store/layout.hpp>
#include <coppice/results/store/merge.hpp>
#include <coppice/results/store/reader.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

struct Part {
    fs::path directory;
    Run run;
};

void check_belong_together(const Part& part, const Part& first) {
    const Manifest& found = part.run.manifest;
    const Manifest& wanted = first.run.manifest;
    auto difference = suite_or_build_difference(found, wanted);
    if (!difference && found.shard_count != wanted.shard_count) {
        difference = fmt::format("another split (into {} shards, not {})", found.shard_count,
                                 wanted.shard_count);
    }
    if (!difference) return;
    throw UserError("{} is from {} than {}; give only the shards of one run",
                    part.directory.string(), *difference, first.directory.string());
}

// Null if the part lacks it.
const Shard* shard_in(const Part& part, int index) {
    const std::vector<Shard>& shards = part.run.manifest.shards;
    const auto found = std::ranges::find(shards, index, &Shard::index);
    return found == shards.end() ? nullptr : &*found;
}

// A shard that was given by itself more than once is taken whole, from its fullest copy.
std::vector<Part> without_repeats(std::vector<Part> parts) {
    std::ranges::stable_sort(parts, std::greater(),
                             [](const Part& part) { return part.run.records.size(); });
    std::vector<Part> kept;
    std::set<int> taken;
    for (Part& part : parts) {
        const std::vector<Shard>& shards = part.run.manifest.shards;
        if (shards.size() > 1 || taken.insert(shards[0].index).second)
            kept.push_back(std::move(part));
    }
    std::ranges::stable_sort(kept, {},
                             [](const Part& part) { return part.run.manifest.shards[0].index; });
    return kept;
}

void check_may_both_measure(const std::string& instance, const Part& one, const Part& other) {
    bool overlap = false;
    for (const Shard& shard : one.run.manifest.shards) {
        const Shard* same = shard_in(other, shard.index);
        overlap |= same != nullptr;
        if (!same || !machine_difference(shard.machine, same->machine)) continue;
        throw UserError(
            "{} and {} hold shard {} from different machines; merge the shards themselves",
            one.directory.string(), other.directory.string(), shard.index);
    }
    if (overlap) return;
    throw UserError("{} and {} both measured {}, so they are not shards of one run",
                    one.directory.string(), other.directory.string(), instance);
}

// By instance, the part with most of its records. A merged run does not say which shard a record
// came from, but an instance lies in one shard, so this gives the fuller copy of each.
using Sources = std::map<std::string, const Part*>;

Sources sources_of(const std::vector<Part>& parts) {
    Sources sources;
    std::map<std::string, std::size_t> most;
    for (const Part& part : parts) {
        std::map<std::string, std::size_t> counts;
        for (const Record& record : part.run.records) ++counts[record.instance];
        for (const auto& [instance, count] : counts) {
            const Part*& source = sources[instance];
            if (source) check_may_both_measure(instance, *source, part);
            if (count <= most[instance]) continue;
            source = &part;
            most[instance] = count;
        }
    }
    return sources;
}

// By shard, the part that saw most of it, going by its calibration searches.
using ShardSources = std::map<int, const Part*>;

ShardSources shard_sources_of(const std::vector<Part>& parts) {
    ShardSources sources;
    for (const Part& part : parts) {
        for (const Shard& shard : part.run.manifest.shards) {
            const auto seen = [&](const Part& one) {
                return std::ranges::count(one.run.calibration, shard.index, &Calibration::shard);
            };
            const Part*& source = sources[shard.index];
            if (!source || seen(part) > seen(*source)) source = &part;
        }
    }
    return sources;
}

// The text of every file of the merged run but run.json, so that a refusal leaves nothing behind.
std::map<fs::path, std::string> contents_of(const std::vector<Part>& parts,
                                            const ShardSources& shards) {
    std::map<fs::path, std::string> files{{records_file, ""}, {calibration_file, ""}};
    const Sources sources = sources_of(parts);
    for (const Part& part : parts) {
        const auto is_source = [&](const std::string& instance) {
            return !sources.contains(instance) || sources.at(instance) == &part;
        };
        for (const Record& record : part.run.records) {
            if (is_source(record.instance)) files[records_file] += text_of(record);
        }
        for (const Calibration& calibration : part.run.calibration) {
            const auto source = shards.find(calibration.shard);
            if (source != shards.end() && source->second != &part) continue;
            files[calibration_file] += text_of(calibration);
        }
        for (const Profile& profile : part.run.profiles) {
            files[file_of(profiles_folder, profile.instance, ".json")] = text_of(profile);
        }
        for (const auto& [name, instance] : part.run.instances) {
            if (!is_source(name)) continue;
            files[file_of(instances_folder, name, ".txt")] = instance.text;
            files[file_of(instances_folder, name, ".json")] = text_of(instance);
        }
    }
    return files;
}

Manifest manifest_of(const ShardSources& shards) {
    Manifest manifest = shards.begin()->second->run.manifest;
    manifest.shards.clear();
    for (const auto& [index, part] : shards) manifest.shards.push_back(*shard_in(*part, index));
    return manifest;
}

}  // namespace

Merged merge_runs(const std::vector<fs::path>& shards, const fs::path& out) {
    if (shards.empty()) throw UserError("nothing to merge; name the shards' directories");
    if (fs::exists(out) && !(fs::is_directory(out) && fs::is_empty(out))) {
        throw UserError("{} already holds something; choose a new directory with --out",
                        out.string());
    }
    std::vector<Part> parts;
    ProgramVersions programs;
    for (const fs::path& directory : shards) {
        parts.push_back({directory, read_stored_run(directory)});
        check_belong_together(parts.back(), parts.front());
        read_instance_texts(directory, parts.back().run);
        for (const Record& record : parts.back().run.records) programs.add(record);
    }
    parts = without_repeats(std::move(parts));

    const ShardSources shard_sources = shard_sources_of(parts);
    const std::map<fs::path, std::string> files = contents_of(parts, shard_sources);
    for (const auto& [file, text] : files) {
        make_directory((out / file).parent_path());
        write_file(out / file, text);
    }
    // Last, so that a merge that was cut off cannot pass for a run.
    const Manifest manifest = manifest_of(shard_sources);
    write_file(out / manifest_file, text_of(manifest), Sync::now);

    const auto records = std::ranges::count(files.at(records_file), '\n');
    return {static_cast<std::size_t>(records), manifest.missing_shards()};
}

}  // namespace coppice::results
