#include <coppice/results/tables/text.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::results {
namespace {

// The bytes of the first character, or 0 if they are not well-formed UTF-8.
std::size_t character_size(std::string_view text) {
    const auto byte = [&](std::size_t i) -> unsigned char { return i < text.size() ? text[i] : 0; };
    const unsigned char lead = byte(0);
    if (lead < 0x80) return 1;
    if (lead < 0xc2 || lead > 0xf4) return 0;
    const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    // The second byte's range rules out overlong forms, surrogates and what lies past Unicode.
    const int lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    const int highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (byte(1) < lowest || byte(1) > highest) return 0;
    for (std::size_t i = 2; i < size; ++i) {
        if ((byte(i) & 0xc0) != 0x80) return 0;
    }
    return size;
}

// The bytes of the longest start of printable text that fits.
std::size_t fitting(std::string_view text, std::size_t columns) {
    std::size_t end = 0;
    for (std::size_t width = 0; end < text.size();) {
        const std::size_t size = character_size(text.substr(end));
        width += display_width(text.substr(end, size));
        if (width > columns) break;
        end += size;
    }
    return end;
}

bool is_word_byte(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
    if (items.size() < 2) return items.empty() ? "" : items.front();
    const std::size_t first = items.size() > most ? most - 1 : items.size() - 1;
    return fmt::format(
        "{} and {}", fmt::join(items.begin(), items.begin() + first, ", "),
        items.size() > most ? fmt::format("{} more", items.size() - first) : items.back());
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
        const bool is_invalid = size == 0 || character == "\ufffe" || character == "\uffff";
        const bool is_control = character < " " || (character >= "\x7f" && character < "\u00a0");
        result += is_invalid ? "\ufffd" : is_control ? " " : character;
        text.remove_prefix(character.size());
    }
    return result;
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
        std::size_t end = fitting(rest, columns);
        const std::size_t space = rest.rfind(' ', end);
        if (end < rest.size() && space != std::string_view::npos && space > 0) end = space;
        lines.emplace_back(rest.substr(0, end));
        rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
    }
    return lines;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string html_text(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        switch (c) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '"': result += "&quot;"; break;
            default: result += c;
        }
    }
    return result;
}

std::string markdown_text(std::string_view text) {
    const std::string line = printable(text);
    std::string result;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        const bool is_inside_word = i > 0 && is_word_byte(line[i - 1]) && is_word_byte(line[i + 1]);
        const bool starts_list = i == 0 && (c == '-' || c == '+') && line[1] == ' ';
        // Some viewers let a tag through even after a backslash; none does as an entity.
        if (c == '<') {
            result += "&lt;";
            continue;
        }
        if (std::string_view("\\`*[]>|&~#$").find(c) != std::string_view::npos || starts_list ||
            (c == '_' && !is_inside_word)) {
            result += '\\';
        }
        result += c;
    }
    return result;
}

std::string csv_text(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_formula = first != std::string_view::npos && text.find_first_of("=+-@") == first;
    return fmt::format("\"{}{}\"", is_formula ? "'" : "",
                       replaced(replaced(text, "\"", "\"\""), std::string_view("\0", 1), " "));
}

}  // namespace coppice::results
