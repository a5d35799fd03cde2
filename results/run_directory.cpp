#include <coppice/results/run_directory.hpp>
#include <coppice/results/store/formats.hpp>
#include <coppice/results/store/reading.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

// Sorted. An empty file is what a power cut leaves of one just written, and counts as missing.
std::vector<fs::path> json_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    if (!fs::is_directory(folder)) return files;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        // macOS puts a "._NAME" beside each file that it copies.
        if (file.extension() != ".json" || file.filename().string().starts_with("._")) continue;
        std::error_code unreadable;
        if (fs::file_size(file, unreadable) != 0) files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

std::vector<Record> read_records(const fs::path& file, const Decoder& decode) {
    std::vector<Record> records;
    const auto by_key = [&](std::size_t a, std::size_t b) {
        return records[a].key < records[b].key;
    };
    std::set<std::size_t, decltype(by_key)> seen(by_key);
    read_lines(file, decode, [&](std::string_view line) {
        records.push_back(parse_record(line));
        if (!seen.insert(records.size() - 1).second) {
            throw std::invalid_argument("an earlier line holds the same measurement");
        }
    });
    return records;
}

}  // namespace

Manifest read_manifest(const fs::path& directory, const Decoder& decode) {
    std::error_code error;
    if (!fs::exists(directory / manifest_file, error) && !error) {
        const char* const reason = fs::is_directory(directory) ? "it has no run.json"
                                   : fs::exists(directory)     ? "it is a file"
                                                               : "there is no such directory";
        throw std::invalid_argument(
            fmt::format("{} is not a run: {}; give the directory that `coppice run` wrote",
                        directory.string(), reason));
    }
    Manifest manifest;
    read_document(directory / manifest_file, decode,
                  [&](std::string_view text) { manifest = parse_manifest(text); });
    return manifest;
}

Run read_run(const fs::path& directory, const Decoder& decode) {
    Run run{.manifest = read_manifest(directory, decode)};
    run.records = read_records(directory / records_file, decode);
    read_lines(directory / calibration_file, decode,
               [&](std::string_view line) { run.calibration.push_back(parse_calibration(line)); });
    for (const fs::path& file : json_files_in(directory / profiles_folder)) {
        read_document(file, decode,
                      [&](std::string_view text) { run.profiles.push_back(parse_profile(text)); });
    }
    return run;
}

std::vector<StoredInstance> read_instances(const fs::path& directory, const Decoder& decode) {
    std::vector<StoredInstance> instances;
    for (const fs::path& file : json_files_in(directory / instances_folder)) {
        StoredInstance& instance = instances.emplace_back(read_instance(file, decode));
        const fs::path text_file = file.parent_path() / (instance.name + ".txt");
        instance.text = decode(std::move(instance.text), text_file.string());
    }
    return instances;
}

}  // namespace coppice::results
