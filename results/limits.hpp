// How much a run directory may hold. Past these, reading is refused before it costs anything.
#pragma once

#include <cstdint>

namespace coppice::results {

inline constexpr std::uint64_t max_json_depth = 16;
inline constexpr std::uint64_t max_line_bytes = std::uint64_t{16} << 20;
inline constexpr std::uint64_t max_lines_file_bytes = std::uint64_t{2} << 30;   // *.jsonl
inline constexpr std::uint64_t max_whole_file_bytes = std::uint64_t{64} << 20;  // any other file
inline constexpr std::uint64_t max_json_values = 2'000'000;  // in one line or file
inline constexpr int max_shards = 100'000;

}  // namespace coppice::results
