// A file that grows a line of JSON at a time.
#pragma once

#include <coppice/base/files.hpp>

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace coppice::results {

// Throws UserError for a damaged line.
using LineParser = std::function<void(std::string_view line)>;

// Parses each line that is not blank, and puts the file and line in front of any complaint. A
// missing file has no lines. A torn last line, which a kill or a full disk leaves, is skipped.
void read_journal(const std::filesystem::path& file, const LineParser& parse);

// A kill loses no finished line. A power cut loses about the last second's lines.
class Journal {
public:
    // Writes what is there again, each line as `revise` gives it back. New lines can then follow,
    // however the file ended or was encoded.
    Journal(std::filesystem::path file, const std::function<std::string(std::string_view)>& revise);

    // With its line end. Throws std::system_error if the write fails.
    void append(std::string_view line);

    // Throws std::system_error if another program has changed or replaced the file, since lines may
    // then have been lost.
    void check_untouched() const;

private:
    std::filesystem::path path_;
    File file_;
    std::uint64_t size_ = file_.size();
    std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

}  // namespace coppice::results
