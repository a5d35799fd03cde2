// A file that grows a line of JSON at a time.
#pragma once

#include <coppice/base/files.hpp>

#include <chrono>
#include <filesystem>
#include <functional>
#include <string_view>

namespace coppice::results {

// Throws UserError for a damaged line.
using LineParser = std::function<void(std::string_view line)>;

// Parses each line that is not blank, and puts the file and line in front of any complaint. A
// missing file has no lines. A torn last line, which a kill or a full disk leaves, is skipped.
void read_journal(const std::filesystem::path& file, const LineParser& parse);

// A kill loses no finished line; a power cut, about a second's.
class Journal {
public:
    // Parses what is there, and writes it again, so that new lines can follow it however it ended
    // or was encoded.
    Journal(const std::filesystem::path& file, const LineParser& parse);

    // With its line end. Throws std::system_error if the write fails.
    void append(std::string_view line);

private:
    File file_;
    std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

}  // namespace coppice::results
