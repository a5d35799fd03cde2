// The one place where bytes become text, whatever editor or shell saved them: UTF-8 with "\n" line
// ends, from UTF-8 or from what a byte-order mark announces, with any line ends.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <istream>
#include <string>
#include <string_view>

namespace coppice {

inline constexpr std::uint64_t max_text_bytes = 16 << 20;
inline constexpr std::uint64_t max_instance_bytes = 256 << 20;

// Hands over the text a piece at a time. Bytes that are no character arrive as "\0".
void decode(std::istream& input, const std::function<void(std::string_view)>& take);

// These throw UserError, which starts with `source` or the file's name, for what is not plain text
// or is longer than the limit. In a line that `is_comment`, what is no character becomes "?".
std::string read_text(std::istream& input, std::string_view source,
                      std::uint64_t limit = max_text_bytes,
                      const std::function<bool(std::string_view line)>& is_comment = {});
std::string read_text_file(const std::filesystem::path& file, std::uint64_t limit = max_text_bytes);
std::string decode_text(const std::string& bytes, std::string_view source);

}  // namespace coppice
