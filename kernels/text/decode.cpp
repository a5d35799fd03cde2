#include <coppice/kernels/text/decode.hpp>
#include <coppice/kernels/text/utf8.hpp>

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace coppice::detail {
namespace {

// The character at the front of UTF-16 text, which must not be empty.
Character first_of_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    if (bytes.size() < 2) return {static_cast<unsigned char>(bytes[0]), 1, false};
    const char32_t high = unit(0);
    if (high < 0xd800 || high >= 0xe000) return {high, 2, true};
    if (high >= 0xdc00 || bytes.size() < 4 || (unit(2) & 0xfc00) != 0xdc00) return {high, 2, false};
    return {0x10000 + ((high & 0x3ff) << 10 | (unit(2) & 0x3ff)), 4, true};
}

[[noreturn]] void refuse_file(const std::string& source, std::string_view cause) {
    throw std::invalid_argument(fmt::format("{}: {}", source, cause));
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& source) {
    const bool big_endian = bytes.starts_with("\xfe\xff");
    const bool is_utf16 = big_endian || bytes.starts_with("\xff\xfe");
    // DOS tools end a file with Ctrl-Z.
    if (!is_utf16 && bytes.ends_with('\x1a')) bytes.pop_back();

    std::string text;
    text.reserve(bytes.size());
    char32_t previous = 0;
    for (std::string_view rest = bytes; !rest.empty();) {
        const Character next = is_utf16 ? first_of_utf16(rest, big_endian) : first_character(rest);
        if (!next.is_valid || next.code == 0) {
            refuse_file(
                place_in(text, text.size(), source),
                fmt::format("expected {} text, found the code {:#04x}; save the file as plain "
                            "text in UTF-8",
                            is_utf16 ? "UTF-16" : "UTF-8", static_cast<unsigned>(next.code)));
        }
        const bool is_mark = next.code == 0xfeff && text.empty();
        const bool ends_crlf = next.code == '\n' && previous == '\r';
        if (!is_mark && !ends_crlf) append_character(text, next.code == '\r' ? '\n' : next.code);
        previous = next.code;
        rest.remove_prefix(next.bytes);
    }
    return text;
}

std::string read_text(std::istream& input, const std::string& source) {
    std::string bytes;
    std::array<char, 1 << 14> chunk;
    while (input.read(chunk.data(), chunk.size()) || input.gcount() > 0) {
        bytes.append(chunk.data(), input.gcount());
        if (bytes.size() > max_text_bytes) {
            refuse_file(source,
                        fmt::format("larger than the limit of {} MiB", max_text_bytes >> 20));
        }
    }
    if (input.bad()) refuse_file(source, "cannot be read");
    return decode_text(std::move(bytes), source);
}

std::string read_text_file(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        refuse_file(file.string(), "expected a file, found a directory");
    }
    std::ifstream input(file, std::ios::binary);
    if (!input)
        refuse_file(file.string(), "cannot be opened: " + std::generic_category().message(errno));
    return read_text(input, file.string());
}

}  // namespace coppice::detail
