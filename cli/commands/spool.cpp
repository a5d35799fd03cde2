#include <coppice/base/error.hpp>
#include <coppice/cli/commands/spool.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/parallel/supervise/checkpoint_file.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace coppice::cli {
namespace {

constexpr std::size_t chunk_bytes = 1 << 16;

std::string read_chunk(std::istream& file, std::uint64_t most) {
    std::string chunk(std::min<std::uint64_t>(most, chunk_bytes), '\0');
    file.read(chunk.data(), std::ssize(chunk));
    chunk.resize(file.gcount());
    return chunk;
}

bool go_on_alike(std::istream& one, std::istream& other, std::uint64_t length) {
    while (length > 0) {
        const std::string chunk = read_chunk(one, length);
        if (chunk.empty() || chunk != read_chunk(other, length)) return false;
        length -= chunk.size();
    }
    return true;
}

}  // namespace

Spool::Spool(const std::string& checkpoint)
    : path_(detail::behind_links(checkpoint).string() + ".spool") {}

void Spool::rewind(std::uint64_t length) {
    file_.emplace(path_, O_WRONLY | O_CREAT | O_APPEND);
    if (file_->size() < length) {
        throw UserError(
            "{}: the checkpoint counts {} bytes of solutions here, but there are only {}. Restore "
            "this file, or remove the checkpoint to start again",
            path_.string(), length, file_->size());
    }
    file_->truncate(length_ = length);
    was_empty_ = length == 0;
    if (was_empty_) std::filesystem::remove(note());
}

std::uint64_t Spool::sync() {
    if (!file_) return 0;  // the checkpoint has had no spool
    flush();
    file_->sync();
    return length_;
}

void Spool::add(std::string_view solution) {
    const std::size_t before = pending_.size();
    pending_.append(length_ > 0 ? "\n" : "").append(solution).append("\n");
    length_ += pending_.size() - before;
    ++added_;
    if (pending_.size() >= chunk_bytes) flush();
}

void Spool::flush() {
    file_->write(pending_);
    pending_.clear();
}

bool Spool::print() const {
    const std::uint64_t printed = printed_before();
    std::ifstream solutions = open_to_read(path_);
    solutions.seekg(static_cast<std::streamoff>(printed));
    for (std::uint64_t left = length_ - printed; left > 0;) {
        const std::string chunk = read_chunk(solutions, left);
        if (chunk.empty()) throw UserError("{}: it was cut short while in use", path_.string());
        cli::print(chunk);
        left -= chunk.size();
    }
    return printed == 0 || printed < length_;
}

// The note names the file that the solutions last went to, and where in it they began. With `>>`
// they are still there, in whole or in part.
std::uint64_t Spool::printed_before() const {
    flush_output();
    struct stat output {};
    if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISREG(output.st_mode)) return 0;
    ino_t file = 0;
    off_t start = 0;
    if (std::ifstream(note()) >> file >> start && file == output.st_ino &&
        start <= output.st_size) {
        const auto printed = std::min<std::uint64_t>(output.st_size - start, length_);
        std::ifstream ours(path_, std::ios::binary);
        std::ifstream theirs("/proc/self/fd/1", std::ios::binary);
        if (go_on_alike(ours, theirs.seekg(start), printed)) return printed;
    }
    write_file(note(), fmt::format("{} {}\n", output.st_ino, output.st_size), Sync::now);
    return 0;
}

}  // namespace coppice::cli
