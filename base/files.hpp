// Files, written so that none is ever seen half done.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string_view>

namespace coppice {

// An open file that no child process inherits. Failures throw std::system_error with its path.
class File {
public:
    File(std::filesystem::path path, int open_flags);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    void write(std::string_view bytes) const;
    std::uint64_t size() const;
    void truncate(std::uint64_t size) const;
    void sync() const;

    // Whether its path still leads to it.
    bool is_in_place() const;

    // A path that leads to it for as long as it is open, even from another process.
    std::filesystem::path lasting_path() const;

    // Held until the file is closed or the process dies. False if another holds it.
    bool try_lock() const;

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    int descriptor_;
};

// It goes away with this object.
class TemporaryFile {
public:
    explicit TemporaryFile(std::string_view bytes, const std::string& suffix = "");
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

// These throw UserError, saying why.
std::ifstream open_to_read(const std::filesystem::path& file);
std::string bytes_in(const std::filesystem::path& file);
void make_directory(const std::filesystem::path& directory);

inline constexpr std::string_view partial_suffix = ".partial";
enum class Sync { later, now };

// These write FILE.partial and rename it.
void write_file(const std::filesystem::path& file, std::string_view bytes, Sync sync = Sync::later);
void write_file(const std::filesystem::path& file, const std::function<void(const File&)>& fill);

}  // namespace coppice
