// Small helpers for sentences, and the escapes that keep a user's text as text in each format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::results {

// "1 thread", "2 threads"
std::string counted(std::size_t count, std::string_view noun);

// "a, b and c"; a long list ends "and 7 more".
std::string listed(const std::vector<std::string>& items, std::size_t most = 4);

// Valid UTF-8 with a space for each control character, so one line that cannot steer a terminal.
std::string printable(std::string_view text);

// Printable, and cut with an ellipsis if it is wider than `columns`.
std::string shortened(std::string_view text, std::size_t columns);

// Printable lines of at most `columns`, broken at spaces where there are any.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

std::string replaced(std::string_view text, std::string_view from, std::string_view to);

std::string html_text(std::string_view text);
std::string markdown_text(std::string_view text);

// Quoted, with an apostrophe before what a spreadsheet would take for a formula.
std::string csv_text(std::string_view text);

}  // namespace coppice::results
