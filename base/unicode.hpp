// Characters in UTF-8, as ICU knows them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

struct Character {
    char32_t code;  // U+FFFD for bytes that are not UTF-8
    std::size_t bytes;
};

// The text must not be empty.
Character first_character(std::string_view text);

// Of any kind: line ends, non-breaking and zero-width spaces; hyphens and minus signs.
bool is_space(char32_t code);
bool is_dash(char32_t code);

std::string_view trim(std::string_view text);

// The columns that the text takes on a terminal.
std::size_t display_width(std::string_view text);

// Valid UTF-8 with a space for each control character, so one line that cannot steer a terminal.
std::string printable(std::string_view text);

// Printable, and cut with an ellipsis if it is wider than `columns`.
std::string shortened(std::string_view text, std::size_t columns);

// Printable lines of at most `columns`, broken at spaces where there are any.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

// Users' text for a message: in single quotes, cut short, with invisible characters spelt out.
std::string quote(std::string_view text);

// "source:line:column" for a byte offset. Both count from 1, and columns count characters.
std::string place_in(std::string_view text, std::size_t offset, std::string_view source);

}  // namespace coppice
