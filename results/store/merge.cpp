#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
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

// Where a shard was given more than once, the fullest copy wins. A merged run counts as its shards.
std::vector<Part> without_repeats(std::vector<Part> parts) {
    const auto fullness = [](const Part& part) {
        return std::pair(part.run.manifest.shards.size(), part.run.records.size());
    };
    std::ranges::stable_sort(parts, std::greater(), fullness);
    std::vector<Part> kept;
    std::set<int> taken;
    for (Part& part : parts) {
        const std::vector<Shard>& shards = part.run.manifest.shards;
        const auto is_taken = [&](const Shard& shard) { return taken.contains(shard.index); };
        if (std::ranges::all_of(shards, is_taken)) continue;
        if (std::ranges::any_of(shards, is_taken)) {
            throw UserError("{} is a merged run that overlaps another; merge the shards themselves",
                            part.directory.string());
        }
        for (const Shard& shard : shards) taken.insert(shard.index);
        kept.push_back(std::move(part));
    }
    std::ranges::sort(kept, {}, [](const Part& part) { return part.run.manifest.shards[0].index; });
    return kept;
}

// The text of every file of the merged run but run.json, so that a refusal leaves nothing behind.
std::map<fs::path, std::string> contents_of(const std::vector<Part>& parts) {
    std::map<fs::path, std::string> files{{records_file, ""}, {calibration_file, ""}};
    std::map<std::string, const Part*> owners;
    for (const Part& part : parts) {
        for (const Record& record : part.run.records) {
            const Part* owner = owners.try_emplace(record.instance, &part).first->second;
            if (owner != &part) {
                throw UserError("{} and {} both measured {}, so they are not shards of one run",
                                owner->directory.string(), part.directory.string(),
                                record.instance);
            }
            files[records_file] += text_of(record);
        }
        for (const Calibration& calibration : part.run.calibration) {
            files[calibration_file] += text_of(calibration);
        }
        for (const Profile& profile : part.run.profiles) {
            files[file_of(profiles_folder, profile.instance, ".json")] = text_of(profile);
        }
        for (const StoredInstance& instance : read_stored_instances(part.directory)) {
            files[file_of(instances_folder, instance.name, ".txt")] = instance.text;
            files[file_of(instances_folder, instance.name, ".json")] = text_of(instance);
        }
    }
    return files;
}

Manifest manifest_of(const std::vector<Part>& parts) {
    Manifest manifest = parts.front().run.manifest;
    manifest.shards.clear();
    for (const Part& part : parts) {
        std::ranges::copy(part.run.manifest.shards, std::back_inserter(manifest.shards));
    }
    std::ranges::sort(manifest.shards, {}, &Shard::index);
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
    for (const fs::path& directory : shards) {
        parts.push_back({directory, read_run(directory)});
        check_belong_together(parts.back(), parts.front());
    }
    parts = without_repeats(std::move(parts));

    for (const auto& [file, text] : contents_of(parts)) {
        make_directory((out / file).parent_path());
        write_file(out / file, text);
    }
    // Last, so that a merge that was cut off cannot pass for a run.
    const Manifest manifest = manifest_of(parts);
    write_file(out / manifest_file, text_of(manifest), Sync::now);

    Merged merged{.missing_shards = manifest.missing_shards()};
    for (const Part& part : parts) merged.records += part.run.records.size();
    return merged;
}

}  // namespace coppice::results
