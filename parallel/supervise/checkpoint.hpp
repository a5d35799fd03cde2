// A checkpoint and its text. Each member is a line, between the format's number and a checksum of
// the earlier lines.
#pragma once

#include <coppice/parallel/core/objective.hpp>

#include <stdexcept>

namespace coppice::detail {

inline constexpr int checkpoint_format = 2;

struct Checkpoint {
    int format = checkpoint_format;

    // Which search it belongs to, each as one line of text.
    std::string key;
    std::string goal;
    std::string initial_bound;
    std::string schedule;  // of its passes, if it has several
    std::string tree;  // a hash of its first 512 nodes; or of fewer, and their number, after 0.1 s
    std::string form;  // in format 1 only

    // The finished work.
    std::uint64_t nodes = 0;
    Count solutions = 0;
    std::uint64_t milliseconds = 0;
    std::optional<std::uint64_t> output;  // see Options::sync_output; empty if not known
    std::optional<ObjectiveCode> objective;
    std::string best;  // packed, as are the tasks that are left
    std::string work;
    std::string passes;  // packed by PassSeries
};

// Why this search cannot resume from a file.
struct BadCheckpoint : std::runtime_error {
    using runtime_error::runtime_error;
};

// FNV-1a, in hexadecimal.
std::string checksum_of(std::string_view bytes);

std::string format_checkpoint(const Checkpoint& checkpoint);

// Throws BadCheckpoint.
Checkpoint parse_checkpoint(std::string_view text);

}  // namespace coppice::detail
