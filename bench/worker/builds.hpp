// Another build of this program, whose workers can be asked as this one's are.
#pragma once

#include <coppice/base/files.hpp>
#include <coppice/bench/worker/requests.hpp>

#include <deque>
#include <stop_token>

namespace coppice::bench {

class BuildFile {
public:
    // Asks the program to describe itself. Throws UserError, with the reason, if it cannot race.
    BuildFile(std::string name, const std::filesystem::path& program, const std::stop_token& stop);

    const std::string& name() const { return name_; }
    const Description& description() const { return description_; }

    // It stays this build even if its file is replaced. Throws if the file was written over.
    std::filesystem::path executable() const;

private:
    std::string name_;
    File file_;
    std::filesystem::file_time_type written_;
    Description description_;
};

using BuildFiles = std::deque<BuildFile>;

// Each is a path, or a name to find in PATH. Its name as a build is the last part of its path that
// differs from this program's: "old" for old/golomb beside new/golomb.
BuildFiles open_builds(const std::vector<std::string>& programs, const std::stop_token& stop);

}  // namespace coppice::bench
