#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/supervise/checkpoint.hpp>
#include <coppice/parallel/supervise/checkpoint_file.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <utility>

namespace coppice::detail {
namespace {

namespace fs = std::filesystem;

// Not ".lock", which a job script may well hold around the search.
constexpr const char* lock_ending = ".in-use";

std::error_code last_error() { return {errno, std::generic_category()}; }

struct OpenFile {
    int descriptor;

    OpenFile(const fs::path& path, int flags)
        : descriptor(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() {
        if (descriptor >= 0) close(descriptor);
    }
};

std::error_code write_draft(const fs::path& draft, const fs::path& original,
                            std::string_view text) {
    const OpenFile file(draft, O_WRONLY | O_CREAT | O_TRUNC);
    if (file.descriptor < 0) return last_error();
    if (struct stat old{}; stat(original.c_str(), &old) == 0) {
        // Only a member of the group may do this, and anyone else gets their own.
        [[maybe_unused]] const int refused = fchown(file.descriptor, -1, old.st_gid);
        fchmod(file.descriptor, old.st_mode);
    }
    while (!text.empty()) {
        const ssize_t written =
            TEMP_FAILURE_RETRY(write(file.descriptor, text.data(), text.size()));
        if (written < 0) return last_error();
        text.remove_prefix(written);
    }
    return fsync(file.descriptor) == 0 ? std::error_code() : last_error();
}

}  // namespace

fs::path behind_links(fs::path file) {
    constexpr int most_links = 40;  // as Linux has
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(file, ignored); ++links) {
        file = file.parent_path() / fs::read_symlink(file, ignored);
    }
    return file;
}

// The checkpoint itself cannot be locked, since each write replaces it.
CheckpointFile::CheckpointFile(const std::string& name) : path_(fs::absolute(behind_links(name))) {
    for (;;) {
        OpenFile lock(beside(lock_ending), O_RDWR | O_CREAT);
        if (lock.descriptor < 0) return;
        if (flock(lock.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            throw BadRequest("another search is using the checkpoint " + name +
                             ". Wait for it to end, or name another file");
        }
        // The last holder may have removed it between the two calls.
        if (struct stat locked{}; fstat(lock.descriptor, &locked) == 0 && locked.st_nlink == 0) {
            continue;
        }
        lock_ = std::exchange(lock.descriptor, -1);
        return;
    }
}

CheckpointFile::~CheckpointFile() {
    if (lock_ < 0) return;
    unlink(beside(lock_ending).c_str());
    close(lock_);
}

std::optional<std::string> CheckpointFile::read() const {
    std::error_code error;
    const fs::file_type type = fs::status(path_, error).type();
    if (type == fs::file_type::not_found) return std::nullopt;
    if (error) throw BadCheckpoint("it cannot be read: " + error.message());
    if (type != fs::file_type::regular) throw BadCheckpoint("it is not a plain file");
    const std::ifstream stream(path_, std::ios::binary);
    if (!stream) throw BadCheckpoint("it cannot be read: " + last_error().message());
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

std::error_code CheckpointFile::replace(std::string_view text) const {
    const std::string draft = beside(".tmp");
    std::error_code error = write_draft(draft, path_, text);
    if (!error && rename(draft.c_str(), path_.c_str()) != 0) error = last_error();
    if (error) unlink(draft.c_str());
    fsync(OpenFile(path_.parent_path(), O_RDONLY).descriptor);
    return error;
}

}  // namespace coppice::detail
