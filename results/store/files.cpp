#include <coppice/results/store/files.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace coppice::results {

namespace fs = std::filesystem;

File::File(fs::path path, int open_flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), open_flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) fail();
}

File::~File() { ::close(descriptor_); }

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(written);
    }
}

void File::truncate(std::uint64_t size) const {
    if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail();
}

void File::sync() const {
    // EINVAL: this file system has no such thing.
    if (::fdatasync(descriptor_) != 0 && errno != EINVAL && errno != EINTR) fail();
}

bool File::try_lock() const {
    // Some cluster file systems have no locks. To run unguarded there beats not running at all.
    return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void File::fail() const {
    const int error = errno;
    const bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;
    throw std::system_error(
        error, std::generic_category(),
        fmt::format("cannot write {}{}", path_.string(),
                    is_full ? " (make room, then repeat the command; nothing is lost)" : ""));
}

std::uint64_t checked_size(const fs::path& file, std::uint64_t limit) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(file, error);
    if (!error && ::access(file.c_str(), R_OK) != 0) error.assign(errno, std::generic_category());
    if (error) {
        throw std::invalid_argument(
            fmt::format("cannot read {}: {}", file.string(), error.message()));
    }
    if (size > limit) {
        throw std::invalid_argument(
            fmt::format("{} is larger than the limit of {} MiB", file.string(), limit >> 20));
    }
    return size;
}

std::string read_file(const fs::path& file, std::uint64_t limit) {
    std::string bytes(checked_size(file, limit), '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
        throw std::invalid_argument(fmt::format("cannot read {} to its end", file.string()));
    }
    return bytes;
}

void make_directory(const fs::path& directory) {
    std::error_code error;
    fs::create_directories(directory, error);
    if (error) {
        throw std::invalid_argument(
            fmt::format("cannot make the directory {}: {}", directory.string(), error.message()));
    }
}

void write_file(const fs::path& file, std::string_view bytes, Sync sync) {
    const fs::path partial = fs::path(file) += partial_suffix;
    fs::remove(partial);  // a link left there must not be followed
    {
        const File output(partial, O_WRONLY | O_CREAT | O_EXCL);
        output.write(bytes);
        if (sync == Sync::now) output.sync();
    }
    fs::rename(partial, file);
}

}  // namespace coppice::results
