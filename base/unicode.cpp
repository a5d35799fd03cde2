#include <coppice/base/unicode.hpp>

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

namespace coppice {
namespace {

constexpr char32_t replacement = 0xfffd;

// Removes the first character, and gives its code and its bytes.
std::pair<char32_t, std::string_view> take_character(std::string_view& text) {
    const Character first = first_character(text);
    const std::string_view bytes = text.substr(0, first.bytes);
    text.remove_prefix(first.bytes);
    return {first.code, bytes};
}

std::size_t width_of(UChar32 code) {
    if (code < 0x80) return 1;
    if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
    const int kind = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    return kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
}

// The bytes of the longest start of the text that fits.
std::size_t fitting(std::string_view text, std::size_t columns) {
    std::size_t end = 0;
    for (std::size_t width = 0; end < text.size();) {
        const Character next = first_character(text.substr(end));
        if ((width += width_of(next.code)) > columns) break;
        end += next.bytes;
    }
    return end;
}

}  // namespace

Character first_character(std::string_view text) {
    const auto length = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    int bytes = 0;
    UChar32 code = 0;
    U8_NEXT_OR_FFFD(text.data(), bytes, length, code);
    return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

bool is_space(char32_t code) {
    return u_isUWhiteSpace(code) || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

bool is_dash(char32_t code) { return u_hasBinaryProperty(code, UCHAR_DASH); }

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(first_character(text).code)) take_character(text);
    for (std::size_t last = text.size(); last-- > 0;) {
        if (U8_IS_TRAIL(text[last])) continue;
        const Character next = first_character(text.substr(last));
        if (!is_space(next.code) || last + next.bytes != text.size()) break;
        text.remove_suffix(next.bytes);
    }
    return text;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) width += width_of(take_character(text).first);
    return width;
}

std::string printable(std::string_view text) {
    std::string line;
    while (!text.empty()) {
        const auto [code, bytes] = take_character(text);
        const bool is_invalid = code == replacement || U_IS_UNICODE_NONCHAR(code);
        line += is_invalid ? "\ufffd" : u_isISOControl(code) ? " " : bytes;
    }
    return line;
}

std::string shortened(std::string_view text, std::size_t columns) {
    std::string line = printable(text);
    if (display_width(line) <= columns) return line;
    return line.substr(0, fitting(line, columns - 1)) + "…";
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
    const std::string whole = printable(text);
    std::vector<std::string> lines;
    for (std::string_view rest = whole; !rest.empty();) {
        std::size_t end = std::max(fitting(rest, columns), first_character(rest).bytes);
        const std::size_t space = rest.rfind(' ', end);
        if (end < rest.size() && space != std::string_view::npos && space > 0) end = space;
        lines.emplace_back(rest.substr(0, end));
        rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
    }
    return lines;
}

std::string quote(std::string_view text) {
    constexpr int longest = 40;
    std::string shown;
    for (int count = 0; count < longest && !text.empty(); ++count) {
        const auto [code, bytes] = take_character(text);
        if (code == ' ' || (u_isgraph(code) && code != replacement)) {
            shown += bytes;
        } else if (code < 0x80 || code == replacement) {
            for (const unsigned char byte : bytes) shown += fmt::format("\\x{:02x}", byte);
        } else {
            shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        }
    }
    return fmt::format("'{}{}'", shown, text.empty() ? "" : "...");
}

std::string place_in(std::string_view text, std::size_t offset, std::string_view source) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return fmt::format("{}:{}:{}", source, 1 + std::ranges::count(before, '\n'),
                       1 + std::ranges::count_if(line, [](char c) { return !U8_IS_TRAIL(c); }));
}

}  // namespace coppice
