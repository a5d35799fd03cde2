#include <coppice/kernels/text/utf8.hpp>

#include <fmt/format.h>

#include <array>
#include <bit>

namespace coppice::detail {
namespace {

// The smallest code that needs each number of bytes.
constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};

bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

}  // namespace

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return {lead, 1, true};

    const Character invalid = {lead, 1, false};
    const std::size_t bytes = std::countl_one(lead);
    if (bytes < 2 || bytes > 4 || bytes > text.size()) return invalid;
    char32_t code = lead & (0x7f >> bytes);
    for (const char byte : text.substr(1, bytes - 1)) {
        if (!is_continuation(byte)) return invalid;
        code = code << 6 | (byte & 0x3f);
    }
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    if (code < smallest[bytes] || code > 0x10ffff || is_surrogate) return invalid;
    return {code, bytes, true};
}

void append_character(std::string& text, char32_t code) {
    int bytes = 4;
    while (code < smallest[bytes]) --bytes;
    const unsigned lead = bytes == 1 ? 0 : 0xff00 >> bytes;
    text += static_cast<char>(lead | code >> 6 * (bytes - 1));
    for (int rest = bytes - 2; rest >= 0; --rest) {
        text += static_cast<char>(0x80 | (code >> 6 * rest & 0x3f));
    }
}

std::string place_in(std::string_view text, std::size_t offset, const std::string& source) {
    std::size_t line = 1;
    std::size_t column = 1;
    for (const char byte : text.substr(0, offset)) {
        if (byte == '\n') {
            ++line;
            column = 1;
        } else if (!is_continuation(byte)) {
            ++column;
        }
    }
    return fmt::format("{}:{}:{}", source, line, column);
}

}  // namespace coppice::detail
