// Writing a run directory so that a kill or a full disk at any moment loses nothing finished.
#pragma once

#include <coppice/results/model/run.hpp>
#include <coppice/results/store/journal.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace coppice::results {

enum class IfChanged { refuse, extend };

class RunWriter {
public:
    // Starts a run in a new or empty directory, or resumes the one there, whose records are then
    // streamed to `visit`, so that memory does not grow with the run. Throws UserError if the
    // directory holds anything else (another suite, build, machine or shard, or files that are no
    // run), or if another process is writing to it. To `extend` a run of another suite or build
    // begins its next sitting.
    RunWriter(const std::filesystem::path& directory, const Manifest& manifest,
              const std::function<void(const Record&)>& visit = {},
              IfChanged if_changed = IfChanged::refuse);

    const Manifest& manifest() const { return manifest_; }
    void set_planned(std::uint64_t records);

    // None unless it is there as it was stored, byte for byte.
    std::optional<StoredInstance> find_instance(const std::string& name) const;
    std::optional<Profile> find_profile(const std::string& instance) const;

    // These throw std::system_error if the write fails.
    void append(const Record& record);
    void append(const Calibration& calibration);
    void store(const StoredInstance& instance);
    void store(const Profile& profile);

    // Replaces the records, all at once, by what `revise` makes of each.
    void revise_records(const std::function<void(Record&)>& revise);

private:
    std::filesystem::path directory_;
    Manifest manifest_;
    std::optional<File> lock_;
    std::optional<Journal> records_;
    std::optional<Journal> calibration_;
};

}  // namespace coppice::results
