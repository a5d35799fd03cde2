// Perl-style regular expressions, in which ^ and $ match at every line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace coppice {

// Of each match, its first group, or all of it if the pattern has none. Throws UserError for a bad
// pattern, and for one that takes seconds.
std::vector<std::string> matches_of(const std::string& pattern, std::string_view text);

}  // namespace coppice
