// A checkpoint as it is stored. docs/formats.md gives the format.
#pragma once

#include <coppice/parallel/errors.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace coppice::detail {

// Which search a checkpoint belongs to, each part as one line of text.
struct SearchIdentity {
    std::string key;
    std::string goal;
    std::string initial_bound;
    std::string form;
    std::string tree;
};

struct Checkpoint {
    SearchIdentity identity;
    std::uint64_t nodes = 0;
    std::uint64_t solutions = 0;
    std::uint64_t milliseconds = 0;
    std::optional<std::int64_t> objective;
    std::string best;  // packed, as are the tasks that are left
    std::string work;
};

// Why this search cannot resume from a file.
struct BadCheckpoint : std::runtime_error {
    using runtime_error::runtime_error;
};

// FNV-1a, in hexadecimal.
std::string checksum_of(std::string_view bytes);

std::string format_checkpoint(const Checkpoint& checkpoint);

// These throw BadCheckpoint. A file that is not there gives nothing.
Checkpoint parse_checkpoint(std::string_view text);
std::optional<Checkpoint> read_checkpoint(const std::string& file);

// Atomic: the file always holds either the old text or the new.
std::error_code replace_file(const std::string& file, std::string_view text);

}  // namespace coppice::detail
