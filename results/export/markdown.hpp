#pragma once

#include <coppice/base/table.hpp>

#include <string>

namespace coppice::results {

// The caption, if there is one, and a blank line; then the table, to the end of its last row.
std::string to_markdown(const Table& table);

}  // namespace coppice::results
