// The file that holds a checkpoint, which one search has to itself.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace coppice::detail {

// Where a write goes: through any symbolic links, even to a file that does not exist yet.
std::filesystem::path behind_links(std::filesystem::path file);

class CheckpointFile {
public:
    // Throws BadRequest while another search has the file.
    explicit CheckpointFile(const std::string& name);
    CheckpointFile(const CheckpointFile&) = delete;
    CheckpointFile& operator=(const CheckpointFile&) = delete;
    ~CheckpointFile();

    // Nothing if there is no file. Throws BadCheckpoint.
    std::optional<std::string> read() const;

    // Atomic: the file always holds either the old text or the new. It keeps its permissions.
    std::error_code replace(std::string_view text) const;

private:
    std::string beside(const char* ending) const { return path_.string() + ending; }

    const std::filesystem::path path_;
    int lock_ = -1;  // if the system has no locks, or the folder is missing, the search goes on
};

}  // namespace coppice::detail
