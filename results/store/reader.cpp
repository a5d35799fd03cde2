#include <coppice/base/decode.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/model/json.hpp>
#include <coppice/results/store/extension.hpp>
#include <coppice/results/store/journal.hpp>
#include <coppice/results/store/layout.hpp>
#include <coppice/results/store/reader.hpp>
#include <coppice/results/store/upgrade.hpp>
#include <coppice/results/verdict/rulings.hpp>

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

template <std::invocable<const std::string&> Read>
auto read_document(const fs::path& file, Read read) {
    const std::string text = read_text_file(file, max_document_bytes);
    try {
        return read(text);
    } catch (const UserError& error) {
        throw UserError("{}: {}; restore the file, or run the suite again into a new directory",
                        file.string(), error.what());
    }
}

// Records are worth comparing without their instances, so a text that is gone or empty has none.
std::optional<std::size_t> hash_of_text(const fs::path& file) {
    std::error_code unreadable;
    const std::uintmax_t size = fs::file_size(file, unreadable);
    if (unreadable || size == 0 || size > max_instance_bytes) return std::nullopt;
    return std::hash<std::string>()(without_comments(read_text_file(file, max_instance_bytes)));
}

class RunReader {
public:
    explicit RunReader(fs::path directory) : directory_(std::move(directory)) {}

    Manifest manifest() {
        return read_document(directory_ / manifest_file, [this](const std::string& text) {
            const nlohmann::json document = parse(Stored::manifest, text);
            const JsonReader root{document};
            auto read = root.as<Manifest>();
            if (read.shard_count > max_shards) {
                root["shard_count"].refuse(fmt::format("at most {} shards", max_shards));
            }
            const std::size_t present = read.shard_count - read.missing_shards().size();
            if (present == 0 || present != read.shards.size()) {
                root["shards"].refuse(
                    fmt::format("shards with different numbers from 1 to {}", read.shard_count));
            }
            return read;
        });
    }

    Run run() {
        Run read{manifest(), records()};
        read_journal(directory_ / calibration_file, [&](std::string_view line) {
            read.calibration.push_back(parse_json_as<Calibration>(line));
        });
        for (const fs::path& file : json_files_in(directory_ / profiles_folder)) {
            read.profiles.push_back(read_document(file, [this](const std::string& text) {
                return JsonReader{parse(Stored::profile, text)}.as<Profile>();
            }));
        }
        for (fs::path file : json_files_in(directory_ / instances_folder)) {
            const std::string name = file.stem();
            read.instances[name] = instance(file);
            if (const auto hash = hash_of_text(file.replace_extension(".txt")))
                read.text_hashes[name] = *hash;
        }
        return read;
    }

private:
    nlohmann::json parse(Stored kind, std::string_view text) {
        nlohmann::json document = parse_json(text);
        if (is_old_) upgrade(kind, document, hindsight_);
        return document;
    }

    std::vector<Record> records() {
        // A vector that grows leaves its earlier buffers in the heap, where they add to the peak.
        constexpr std::uintmax_t short_line_bytes = 500;
        std::error_code absent;
        const std::uintmax_t bytes = fs::file_size(directory_ / records_file, absent);
        std::vector<Record> read;
        if (bytes <= max_journal_bytes) read.reserve(bytes / short_line_bytes);
        const auto by_key = [&](std::size_t a, std::size_t b) {
            return std::tie(read[a].key(), read[a].sitting) <
                   std::tie(read[b].key(), read[b].sitting);
        };
        std::set<std::size_t, decltype(by_key)> seen(by_key);
        read_journal(directory_ / records_file, [&](std::string_view line) {
            read.push_back(JsonReader{parse(Stored::record, line)}.as<Record>());
            if (seen.insert(read.size() - 1).second) return;
            throw UserError("an earlier line holds the same measurement");
        });
        return read;
    }

    StoredInstance instance(const fs::path& file) {
        return read_document(file, [&](const std::string& text) {
            const nlohmann::json document = parse(Stored::instance, text);
            const JsonReader root{document};
            auto read = root.as<StoredInstance>();
            if (read.name != file.stem()) root["name"].refuse("the name of this file");
            return read;
        });
    }

    fs::path directory_;
    bool is_old_ = read_format(directory_) < format_version;
    Hindsight hindsight_;
};

}  // namespace

int read_format(const fs::path& directory) {
    const fs::path file = directory / manifest_file;
    if (std::error_code error; !fs::exists(file, error) && !error) {
        const char* const reason = fs::is_directory(directory) ? "it has no run.json"
                                   : fs::exists(directory)     ? "it is a file"
                                                               : "there is no such directory";
        throw UserError("{} is not a run: {}; give the directory that `coppice run` wrote",
                        directory.string(), reason);
    }
    const int format = read_document(file, [](const std::string& text) {
        const nlohmann::json document = parse_json(text);
        const JsonReader root{document};
        if (root["format"].as<int>() == 0) root["format"].refuse("a format version from 1");
        return root["format"].as<int>();
    });
    if (format <= format_version) return format;
    throw UserError(
        "{}: this run has format {}, and this Coppice reads up to format {}; use a newer Coppice",
        file.string(), format, format_version);
}

Manifest read_manifest(const fs::path& directory) { return RunReader(directory).manifest(); }

Run read_stored_run(const fs::path& directory) { return RunReader(directory).run(); }

Run read_run(const fs::path& directory) {
    Run run = read_stored_run(directory);
    rule_on(run);
    set_earlier_builds_apart(run);
    return run;
}

void read_instance_texts(const fs::path& directory, Run& run) {
    for (auto& [name, instance] : run.instances) {
        instance.text =
            read_text_file(file_of(directory / instances_folder, name, ".txt"), max_instance_bytes);
    }
}

}  // namespace coppice::results
