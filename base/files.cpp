#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
#include <coppice/base/system.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <sstream>
#include <system_error>
#include <utility>

namespace coppice {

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

std::uint64_t File::size() const { return ::lseek(descriptor_, 0, SEEK_END); }

void File::truncate(std::uint64_t size) const {
    if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail();
}

void File::sync() const {
    // EINVAL: this file system has no such thing.
    if (::fdatasync(descriptor_) != 0 && errno != EINVAL && errno != EINTR) fail();
}

bool File::is_in_place() const {
    struct stat open {};
    struct stat named {};
    return ::fstat(descriptor_, &open) == 0 && ::stat(path_.c_str(), &named) == 0 &&
           open.st_ino == named.st_ino;
}

std::filesystem::path File::lasting_path() const {
    return fmt::format("/proc/{}/fd/{}", ::getpid(), descriptor_);
}

bool File::try_lock() const {
    // Some cluster file systems have no locks. There the run goes on without one.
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

std::ifstream open_to_read(const fs::path& file) {
    if (std::error_code unreadable; fs::is_directory(file, unreadable)) {
        throw UserError("{}: expected a file, found a directory", file.string());
    }
    std::ifstream input(file, std::ios::binary);
    if (input) return input;
    const std::string reason = std::generic_category().message(errno);
    throw UserError("{}: cannot be opened: {}", file.string(), reason);
}

void make_directory(const fs::path& directory) {
    std::error_code error;
    fs::create_directories(directory, error);
    if (!error) return;
    throw UserError("cannot make the directory {}: {}", directory.string(), error.message());
}

void write_file(const fs::path& file, std::string_view bytes, Sync sync) {
    write_file(file, [&](const File& output) {
        output.write(bytes);
        if (sync == Sync::now) output.sync();
    });
}

void write_file(const fs::path& file, const std::function<void(const File&)>& fill) {
    const fs::path partial = fs::path(file) += partial_suffix;
    fs::remove(partial);  // a link left there must not be followed
    try {
        fill(File(partial, O_WRONLY | O_CREAT | O_EXCL));
    } catch (...) {
        fs::remove(partial);
        throw;
    }
    fs::rename(partial, file);
}

std::string bytes_in(const fs::path& file) {
    std::ostringstream bytes;
    bytes << open_to_read(file).rdbuf();
    return bytes.str();
}

TemporaryFile::TemporaryFile(std::string_view bytes, const std::string& suffix) {
    std::string name = fs::temp_directory_path() / ("coppice-XXXXXX" + suffix);
    close(or_throw(mkstemps(name.data(), static_cast<int>(suffix.size())),
                   "cannot make a temporary file"));
    path_ = name;
    File(path_, O_WRONLY).write(bytes);
}

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

}  // namespace coppice
