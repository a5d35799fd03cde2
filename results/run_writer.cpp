#include <coppice/results/limits.hpp>
#include <coppice/results/run_writer.hpp>
#include <coppice/results/store/differences.hpp>
#include <coppice/results/store/files.hpp>
#include <coppice/results/store/formats.hpp>
#include <coppice/results/store/reading.hpp>

#include <fcntl.h>
#include <fmt/format.h>

#include <chrono>
#include <system_error>
#include <thread>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// The writer's decoder: lines in UTF-8 cannot be added to a file in another form.
std::string refuse_to_decode(const std::string&, const std::string& file) {
    throw std::invalid_argument(
        fmt::format("{} was saved again as UTF-16 or with CR line ends, so the run cannot go on; "
                    "save it as UTF-8 with LF line ends",
                    file));
}

// A power cut can leave a file that was just written empty.
bool has_content(const fs::path& file) { return fs::exists(file) && !fs::is_empty(file); }

// What a writer makes before run.json, and so what a very early kill leaves.
bool is_leftover(const fs::path& file) {
    if (file.filename() == (fs::path(manifest_file) += partial_suffix)) return true;
    return (file.filename() == records_file || file.filename() == calibration_file) &&
           !has_content(file);
}

std::optional<std::string> obstacle_to_resuming(const Manifest& found, const Manifest& wanted) {
    if (auto difference = suite_or_build_difference(found, wanted))
        return "a run of " + *difference;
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

void check_is_ours(const fs::path& directory, const Manifest& manifest) {
    std::optional<std::string> obstacle;
    if (fs::exists(directory / manifest_file)) {
        // Through the file format, which replaces bytes that are not UTF-8.
        const Manifest wanted = parse_manifest(to_json(manifest));
        obstacle = obstacle_to_resuming(read_manifest(directory, refuse_to_decode), wanted);
    } else {
        for (const fs::path& file : fs::directory_iterator(directory)) {
            if (is_leftover(file)) continue;
            obstacle =
                fmt::format("files that are not a run, such as {}", file.filename().string());
        }
    }
    if (obstacle) {
        throw std::invalid_argument(fmt::format("{} holds {}; choose another directory with --out",
                                                directory.string(), *obstacle));
    }
}

void lock(const File& file, const fs::path& directory) {
    // A writer that was just killed, or a child of it about to exec, holds on for a moment.
    const auto deadline = Clock::now() + 500ms;
    while (!file.try_lock()) {
        if (Clock::now() > deadline) {
            throw std::invalid_argument(
                fmt::format("another process is writing to {}; wait for it to end, or choose "
                            "another directory with --out",
                            directory.string()));
        }
        std::this_thread::sleep_for(10ms);
    }
}

// A file that grows a line at a time. A kill loses no finished line; a power cut, about a second's.
class Journal {
public:
    explicit Journal(const fs::path& path)
        : path_(path), file_(path, O_RDWR | O_CREAT | O_APPEND) {}

    const File& file() const { return file_; }

    void mend(const TextVisitor& parse) {
        const Ending ending = read_lines(path_, refuse_to_decode, parse);
        size_ = ending.sound_bytes;
        file_.truncate(size_);
        if (ending.lacks_newline) append("");
    }

    void append(const std::string& line) {
        try {
            file_.write(line + '\n');
        } catch (const std::system_error&) {
            file_.truncate(size_);  // or a later line would join the half that was written
            throw;
        }
        size_ += line.size() + 1;
        if (Clock::now() - synced_ < 1s) return;
        file_.sync();
        synced_ = Clock::now();
    }

private:
    fs::path path_;
    File file_;
    std::uint64_t size_ = 0;
    Clock::time_point synced_ = Clock::now();
};

fs::path file_for(const fs::path& folder, const std::string& instance, std::string_view extension) {
    if (!is_instance_name(instance)) {
        throw std::invalid_argument(fmt::format(
            R"("{}" cannot name an instance; use only letters, digits and .-_)", instance));
    }
    return folder / (instance + std::string(extension));
}

// What could not be read back must not be written.
void write_new_file(const fs::path& file, std::string_view bytes) {
    if (bytes.size() > max_whole_file_bytes) {
        throw std::invalid_argument(fmt::format("{} would be larger than the limit of {} MiB",
                                                file.string(), max_whole_file_bytes >> 20));
    }
    make_directory(file.parent_path());
    if (!has_content(file)) write_file(file, bytes);
}

}  // namespace

struct RunWriter::Files {
    explicit Files(const fs::path& run)
        : directory(run), records(run / records_file), calibration(run / calibration_file) {}

    fs::path directory;
    Journal records;
    Journal calibration;
};

RunWriter::RunWriter(const fs::path& directory, const Manifest& manifest) {
    make_directory(directory);
    check_is_ours(directory, manifest);  // before anything is created there
    files_ = std::make_unique<Files>(directory);
    lock(files_->records.file(), directory);
    check_is_ours(directory, manifest);  // another writer may have come and gone meanwhile
    if (!fs::exists(directory / manifest_file)) {
        write_file(directory / manifest_file, to_json(manifest), Sync::now);
    }
    files_->records.mend([](std::string_view line) { parse_record(line); });
    files_->calibration.mend([](std::string_view line) { parse_calibration(line); });
}

RunWriter::~RunWriter() = default;

void RunWriter::for_each_record(const std::function<void(const Record&)>& visit) const {
    read_lines(files_->directory / records_file, refuse_to_decode,
               [&](std::string_view line) { visit(parse_record(line)); });
}

std::optional<StoredInstance> RunWriter::find_instance(const std::string& name) const {
    const fs::path file = file_for(files_->directory / instances_folder, name, ".json");
    if (!has_content(file)) return std::nullopt;
    return read_instance(file, refuse_to_decode);
}

bool RunWriter::has_profile(const std::string& instance) const {
    return has_content(file_for(files_->directory / profiles_folder, instance, ".json"));
}

void RunWriter::append(const Record& record) {
    std::string line = to_json_line(record);
    if (line.size() > max_line_bytes) {
        // The measurement matters more than its text, and a line past the limit spoils the run.
        Record shorter = record;
        shorter.answer.reset();
        if (shorter.message) shorter.message = shorter.message->substr(0, 4096);
        line = to_json_line(shorter);
    }
    files_->records.append(line);
}

void RunWriter::append(const Calibration& calibration) {
    files_->calibration.append(to_json_line(calibration));
}

void RunWriter::store(const StoredInstance& instance) {
    const fs::path folder = files_->directory / instances_folder;
    // The text goes first, so that the JSON's being there vouches for both.
    write_new_file(file_for(folder, instance.name, ".txt"), instance.text);
    write_new_file(file_for(folder, instance.name, ".json"), to_json(instance));
}

void RunWriter::store(const Profile& profile) {
    write_new_file(file_for(files_->directory / profiles_folder, profile.instance, ".json"),
                   to_json(profile));
}

}  // namespace coppice::results
