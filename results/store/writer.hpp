// Writing a run directory so that a kill or a full disk at any moment loses nothing finished.
#pragma once

#include <coppice/results/model/run.hpp>
#include <coppice/results/store/journal.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace coppice::results {

enum class IfChanged { refuse, extend };

class RunWriter {
public:
    // Starts a run in a new or empty directory, or resumes the one there. Throws UserError if the
    // directory holds anything else (another suite, build, machine or shard, or files that are no
    // run), or if another process is writing to it. To `extend` a run of another suite or build
    // begins its next sitting.
    RunWriter(const std::filesystem::path& directory, const Manifest& manifest,
              IfChanged if_changed = IfChanged::refuse);

    const Manifest& manifest() const { return manifest_; }
    void set_planned(std::uint64_t records);

    // None unless it is there and undamaged.
    std::optional<StoredInstance> find_instance(const std::string& name) const;
    std::optional<Profile> find_profile(const std::string& instance) const;

    // These throw std::system_error if the write fails.
    void append(const Record& record);
    void append(const Calibration& calibration);
    void store(const StoredInstance& instance);
    void store(const Profile& profile);

    // Updates the rulings that the records show to scripts, all at once. `ruled` is this run.
    void note_rulings(const Run& ruled);

private:
    std::filesystem::path directory_;
    Manifest manifest_;
    std::optional<File> lock_;
    std::optional<Journal> records_;
    std::optional<Journal> calibration_;
};

}  // namespace coppice::results
