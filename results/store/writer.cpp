#include <coppice/base/decode.hpp>
#include <coppice/base/fingerprint.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/results/model/json.hpp>
#include <coppice/results/store/extension.hpp>
#include <coppice/results/store/layout.hpp>
#include <coppice/results/store/reader.hpp>
#include <coppice/results/store/writer.hpp>

#include <fcntl.h>

#include <chrono>
#include <thread>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// A power cut can leave a file that was just written empty.
bool has_content(const fs::path& file) { return fs::exists(file) && !fs::is_empty(file); }

// What a very early kill leaves, before run.json is there. An empty journal holds nothing to lose.
bool is_leftover(const fs::path& file) {
    const fs::path name = file.filename();
    if (name == records_file || name == calibration_file) return !has_content(file);
    return name == lock_file || name == (fs::path(manifest_file) += partial_suffix);
}

std::optional<std::string> obstacle_to_resuming(const Manifest& found, const Manifest& wanted,
                                                IfChanged if_changed) {
    const auto change = suite_or_build_difference(found, wanted);
    // A race cannot be extended, as its builds must be interleaved. Nor can the counter change.
    if (change && (found.is_race() || wanted.is_race() ||
                   found.instruction_counter != wanted.instruction_counter)) {
        return "a run of " + *change;
    }
    if (change && if_changed == IfChanged::refuse) {
        return "a run of " + *change + ", which you can add to with --extend";
    }
    if (change && found.shard_count > 1) return "a shard, which cannot be extended";
    if (found.shards.size() != wanted.shards.size()) return "a merged run";
    const Shard& there = found.shards.front();
    const Shard& here = wanted.shards.front();
    if (found.shard_count != wanted.shard_count || there.index != here.index) {
        return fmt::format("another shard ({}/{}, not {}/{})", there.index, found.shard_count,
                           here.index, wanted.shard_count);
    }
    if (auto difference = machine_difference(there.machine, here.machine)) {
        return "a run on " + *difference;
    }
    return std::nullopt;
}

// Through the file format, which replaces bytes that are not UTF-8.
Manifest as_stored(const Manifest& manifest) { return parse_json_as<Manifest>(text_of(manifest)); }

void check_is_ours(const fs::path& directory, const Manifest& manifest, IfChanged if_changed) {
    std::optional<std::string> obstacle;
    if (fs::exists(directory / manifest_file)) {
        obstacle = obstacle_to_resuming(read_manifest(directory), manifest, if_changed);
    } else {
        for (const fs::path& file : fs::directory_iterator(directory)) {
            if (is_leftover(file)) continue;
            obstacle =
                fmt::format("files that are not a run, such as {}", file.filename().string());
        }
    }
    if (!obstacle) return;
    throw UserError("{} holds {}; choose another directory with --out", directory.string(),
                    *obstacle);
}

void take_lock(const File& file, const fs::path& directory) {
    // A writer that was just killed, or a child of it about to exec, holds on for a moment.
    for (int tries = 0; tries < 50; ++tries, std::this_thread::sleep_for(10ms)) {
        if (file.try_lock()) return;
    }
    throw UserError(
        "another process is writing to {}; wait for it to end, or choose another directory with "
        "--out",
        directory.string());
}

// What could not be read back must not be written.
void write_document(const fs::path& file, std::string_view bytes,
                    std::uint64_t limit = max_document_bytes) {
    if (bytes.size() > limit) {
        throw UserError("{} would be larger than the limit of {} MiB", file.string(), limit >> 20);
    }
    make_directory(file.parent_path());
    write_file(file, bytes, Sync::now);
}

// All but run.json, which follows. A kill leaves a run that is upgraded again.
void rewrite_in_present_format(const fs::path& directory) {
    const Run run = read_stored_run(directory);
    for (const auto& [name, instance] : run.instances) {
        write_document(file_of(directory / instances_folder, name, ".json"), text_of(instance));
    }
    for (const Profile& profile : run.profiles) {
        write_document(file_of(directory / profiles_folder, profile.instance, ".json"),
                       text_of(profile));
    }
    std::string lines;
    for (const Record& record : run.records) lines += text_of(record);
    write_document(directory / records_file, lines, max_journal_bytes);
}

}  // namespace

RunWriter::RunWriter(const fs::path& directory, const Manifest& manifest, IfChanged if_changed)
    : directory_(directory), manifest_(as_stored(manifest)) {
    make_directory(directory);
    check_is_ours(directory, manifest_, if_changed);  // before anything is created there
    take_lock(lock_.emplace(directory / lock_file, O_RDWR | O_CREAT), directory);
    // Another writer may have come and gone meanwhile.
    check_is_ours(directory, manifest_, if_changed);
    std::optional<Manifest> found;
    if (fs::exists(directory / manifest_file)) {
        found = read_manifest(directory);
        manifest_ =
            suite_or_build_difference(*found, manifest_) ? extended(*found, manifest_) : *found;
        // A run may be given more time, and its added rounds stay if it is given none.
        manifest_.stopping_rule =
            manifest.stopping_rule ? manifest.stopping_rule : found->stopping_rule;
        if (read_format(directory) < format_version) {
            rewrite_in_present_format(directory);
            found.reset();
        }
    }
    if (found != manifest_) write_document(directory / manifest_file, text_of(manifest_));
    records_.emplace(directory / records_file, [](std::string_view line) {
        parse_json_as<Record>(line);
        return std::string(line);
    });
    calibration_.emplace(directory / calibration_file, [](std::string_view line) {
        parse_json_as<Calibration>(line);
        return std::string(line);
    });
}

std::optional<StoredInstance> RunWriter::find_instance(const std::string& name) const {
    const fs::path file = file_of(directory_ / instances_folder, name, ".json");
    try {
        auto instance = parse_json_as<StoredInstance>(bytes_in(file));
        instance.text = bytes_in(fs::path(file).replace_extension(".txt"));
        if (instance.name == name && short_fingerprint(instance.text) == instance.text_fingerprint)
            return instance;
    } catch (const UserError&) {
        // It can be made again, so damage is no reason to stop.
    }
    return std::nullopt;
}

std::optional<Profile> RunWriter::find_profile(const std::string& instance) const {
    try {
        return parse_json_as<Profile>(
            bytes_in(file_of(directory_ / profiles_folder, instance, ".json")));
    } catch (const UserError&) {
        return std::nullopt;  // it too can be made again
    }
}

void RunWriter::set_planned(std::uint64_t records) {
    if (std::exchange(manifest_.shards.front().planned, records) == records) return;
    write_document(directory_ / manifest_file, text_of(manifest_));
}

void RunWriter::append(const Record& record) { records_->append(text_of(record)); }

void RunWriter::append(const Calibration& calibration) {
    calibration_->append(text_of(calibration));
}

void RunWriter::store(const StoredInstance& instance) {
    const fs::path folder = directory_ / instances_folder;
    // The text is written first, so if the JSON file exists, both do.
    write_document(file_of(folder, instance.name, ".txt"), instance.text, max_instance_bytes);
    write_document(file_of(folder, instance.name, ".json"), text_of(instance));
}

void RunWriter::store(const Profile& profile) {
    write_document(file_of(directory_ / profiles_folder, profile.instance, ".json"),
                   text_of(profile));
}

void RunWriter::note_rulings(const Run& ruled) {
    records_->check_untouched();
    std::size_t position = 0;
    records_.emplace(directory_ / records_file, [&](std::string_view line) {
        const auto stored = parse_json_as<Record>(line);
        Record record = stored;
        static_cast<Measurement&>(record) = ruled.records.at(position++);
        return std::string(record == stored ? line : trim(text_of(record)));
    });
}

}  // namespace coppice::results
