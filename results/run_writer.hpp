// Writing a run directory so that a kill or a full disk at any moment loses nothing finished.
#pragma once

#include <coppice/results/run.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace coppice::results {

class RunWriter {
public:
    // Starts a run in a new or empty directory, or resumes the one there. Throws
    // std::invalid_argument if it holds anything else (another suite, build, machine or shard, or
    // files that are no run), or if another process is writing to it.
    RunWriter(const std::filesystem::path& directory, const Manifest& manifest);
    ~RunWriter();

    // Streams the records already there, so that memory does not grow with the run.
    void for_each_record(const std::function<void(const Record&)>& visit) const;
    std::optional<StoredInstance> find_instance(const std::string& name) const;
    bool has_profile(const std::string& instance) const;

    // These throw std::system_error if the write fails.
    void append(const Record& record);
    void append(const Calibration& calibration);
    void store(const StoredInstance& instance);
    void store(const Profile& profile);

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

}  // namespace coppice::results
