// Whole files: read within a limit, and written so that none is ever seen half done.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace coppice::results {

// An open file that no child process inherits. Failures throw std::system_error with its path.
class File {
public:
    File(std::filesystem::path path, int open_flags);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    void write(std::string_view bytes) const;
    void truncate(std::uint64_t size) const;
    void sync() const;

    // Held until the file is closed or the process dies. False if another holds it.
    bool try_lock() const;

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    int descriptor_;
};

// These throw std::invalid_argument unless it is an ordinary, readable file within the limit.
std::uint64_t checked_size(const std::filesystem::path& file, std::uint64_t limit);
std::string read_file(const std::filesystem::path& file, std::uint64_t limit);

// Throws std::invalid_argument, saying why, if the directory cannot be had.
void make_directory(const std::filesystem::path& directory);

inline constexpr std::string_view partial_suffix = ".partial";
enum class Sync { later, now };

// Writes FILE.partial and renames it.
void write_file(const std::filesystem::path& file, std::string_view bytes, Sync sync = Sync::later);

}  // namespace coppice::results
