#include <coppice/base/decode.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/model/json.hpp>
#include <coppice/results/store/journal.hpp>
#include <coppice/results/store/layout.hpp>
#include <coppice/results/store/reader.hpp>

#include <algorithm>
#include <set>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

// Sorted. An empty file is what a power cut leaves of one just written, and counts as missing.
std::vector<fs::path> json_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    if (!fs::is_directory(folder)) return files;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        // Hidden files are not ours: macOS puts one beside each file that it copies.
        if (file.extension() != ".json" || file.filename().string().starts_with('.')) continue;
        if (std::error_code unreadable; fs::file_size(file, unreadable) != 0) files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

template <std::invocable<const JsonReader&> Read>
auto read_document(const fs::path& file, Read read) {
    const std::string text = read_text_file(file, max_document_bytes);
    try {
        const nlohmann::json document = parse_json(text);
        return read(JsonReader{document});
    } catch (const UserError& error) {
        throw UserError("{}: {}; restore the file, or run the suite again into a new directory",
                        file.string(), error.what());
    }
}

Manifest manifest_from(const JsonReader& root) {
    auto manifest = root.as<Manifest>();
    if (manifest.shard_count > max_shards) {
        root["shard_count"].refuse(fmt::format("at most {} shards", max_shards));
    }
    const std::size_t present = manifest.shard_count - manifest.missing_shards().size();
    if (present == 0 || present != manifest.shards.size()) {
        root["shards"].refuse(
            fmt::format("shards with different numbers from 1 to {}", manifest.shard_count));
    }
    return manifest;
}

std::vector<Record> read_records(const fs::path& file) {
    std::vector<Record> records;
    const auto by_key = [&](std::size_t a, std::size_t b) {
        return records[a].key() < records[b].key();
    };
    std::set<std::size_t, decltype(by_key)> seen(by_key);
    read_journal(file, [&](std::string_view line) {
        records.push_back(parse_json_as<Record>(line));
        if (seen.insert(records.size() - 1).second) return;
        throw UserError("an earlier line holds the same measurement");
    });
    return records;
}

// NAME.json, and the NAME.txt beside it.
StoredInstance read_stored_instance(const fs::path& json_file) {
    StoredInstance instance = read_document(json_file, [&](const JsonReader& root) {
        auto read = root.as<StoredInstance>();
        if (read.name != json_file.stem()) root["name"].refuse("the name of this file");
        return read;
    });
    const fs::path text_file = file_of(json_file.parent_path(), instance.name, ".txt");
    instance.text = read_text_file(text_file, max_instance_bytes);
    return instance;
}

// Records are worth comparing without their instances, so a text that is gone or empty is skipped.
std::map<std::string, std::size_t> hash_texts(const fs::path& folder) {
    std::map<std::string, std::size_t> hashes;
    for (fs::path file : json_files_in(folder)) {
        file.replace_extension(".txt");
        std::error_code unreadable;
        const std::uintmax_t size = fs::file_size(file, unreadable);
        if (unreadable || size == 0 || size > max_instance_bytes) continue;
        const std::string text = without_comments(read_text_file(file, max_instance_bytes));
        hashes[file.stem().string()] = std::hash<std::string>()(text);
    }
    return hashes;
}

}  // namespace

Manifest read_manifest(const fs::path& directory) {
    const fs::path file = directory / manifest_file;
    if (std::error_code error; !fs::exists(file, error) && !error) {
        const char* const reason = fs::is_directory(directory) ? "it has no run.json"
                                   : fs::exists(directory)     ? "it is a file"
                                                               : "there is no such directory";
        throw UserError("{} is not a run: {}; give the directory that `coppice run` wrote",
                        directory.string(), reason);
    }
    const int format = read_document(file, [](const JsonReader& root) {
        if (root["format"].as<int>() == 0) root["format"].refuse("a format version from 1");
        return root["format"].as<int>();
    });
    if (format <= format_version) return read_document(file, manifest_from);
    throw UserError(
        "{}: this run has format {}, and this Coppice reads up to format {}; use a newer Coppice",
        file.string(), format, format_version);
}

Run read_run(const fs::path& directory) {
    Run run{read_manifest(directory), read_records(directory / records_file)};
    read_journal(directory / calibration_file, [&](std::string_view line) {
        run.calibration.push_back(parse_json_as<Calibration>(line));
    });
    for (const fs::path& file : json_files_in(directory / profiles_folder)) {
        run.profiles.push_back(read_document(file, std::mem_fn(&JsonReader::as<Profile>)));
    }
    run.text_hashes = hash_texts(directory / instances_folder);
    return run;
}

std::vector<StoredInstance> read_stored_instances(const fs::path& directory) {
    std::vector<StoredInstance> instances;
    for (const fs::path& file : json_files_in(directory / instances_folder)) {
        instances.push_back(read_stored_instance(file));
    }
    return instances;
}

}  // namespace coppice::results
