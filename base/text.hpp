// Small helpers for sentences, file names and command lines.
#pragma once

#include <coppice/base/unicode.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace coppice {

__extension__ using WideCount = unsigned __int128;

// "1 thread", "2 threads"; `plural` is for a noun that takes more than an s.
std::string counted(WideCount count, std::string_view noun, std::string_view plural = {});

// "a, b and c"; a long list ends "and 7 more".
std::string listed(const std::vector<std::string>& items, std::size_t most = 4);

std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

// Each without its separator. Text with none is one piece, even if it is empty.
std::vector<std::string> split(std::string_view text, char separator);

// "a, b,c", each trimmed. Throws UserError if one is empty.
std::vector<std::string> parse_list(std::string_view text);

// "name = value", both trimmed. Throws UserError if there is no "=".
std::pair<std::string, std::string> parse_assignment(std::string_view text);

// Without the lines that start with "#".
std::string without_comments(std::string_view text);

// Only ASCII letters, digits, "-" and "_". Instances' names hold these, so it must never change.
std::string slug(std::string_view name);

// Quoted for a POSIX shell, where it needs to be.
std::string shell_word(std::string_view word);
std::string shell_line(const std::vector<std::string>& words);

}  // namespace coppice
