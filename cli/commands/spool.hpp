// The solutions of `all`, kept beside the checkpoint until the search is complete. Whatever stops
// the search or the printing, the same command then ends with each solution printed once.
#pragma once

#include <coppice/base/files.hpp>

#include <optional>
#include <string>

namespace coppice::cli {

// A failed write throws std::system_error.
class Spool {
public:
    explicit Spool(const std::string& checkpoint);

    // As in Options. `rewind` comes before any `add`, and throws UserError if the file is too
    // short.
    void rewind(std::uint64_t length);
    std::uint64_t sync();

    void add(std::string_view solution);

    // How many of the search's solutions it lacks, since a checkpoint of format 1 had no spool.
    std::uint64_t lacks(std::uint64_t solutions) const {
        return was_empty_ ? solutions - added_ : 0;
    }

    // Leaves out what an earlier command has printed to the same file. Returns false if that is
    // all.
    bool print() const;

private:
    void flush();
    std::filesystem::path note() const { return path_.string() + ".printed"; }
    std::uint64_t printed_before() const;

    const std::filesystem::path path_;
    std::optional<File> file_;
    std::string pending_;
    std::uint64_t length_ = 0;  // with what is pending
    bool was_empty_ = false;
    std::uint64_t added_ = 0;
};

}  // namespace coppice::cli
