#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace coppice::detail {

struct Character {
    char32_t code;
    std::size_t bytes;
    bool is_valid;  // if not, `code` is the one byte that does not start a UTF-8 character
};

// The text must not be empty.
Character first_character(std::string_view text);

void append_character(std::string& text, char32_t code);

// "source:line:column" for a byte offset. Both count from 1, and columns count characters.
std::string place_in(std::string_view text, std::size_t offset, const std::string& source);

}  // namespace coppice::detail
