// The one place where bytes become text, whatever editor or shell saved them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <string>

namespace coppice::detail {

inline constexpr std::size_t max_text_bytes = 16 << 20;

// UTF-8 with "\n" line ends, from UTF-8 or UTF-16 with any line ends and byte-order mark.
// These throw std::invalid_argument that starts with `source`, or with the file's name.
std::string decode_text(std::string bytes, const std::string& source);

// Decoded. They refuse more than `max_text_bytes` without reading it all.
std::string read_text(std::istream& input, const std::string& source);
std::string read_text_file(const std::filesystem::path& file);

}  // namespace coppice::detail
