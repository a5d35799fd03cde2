// Results go to standard output, and everything else to standard error.
#pragma once

#include <coppice/base/table.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace coppice::cli {

// These throw std::system_error if the write fails.
void print(std::string_view text);
void flush_output();

// Adds the line end.
void print_error(std::string_view message);

// A left-aligned table whose last column wraps.
std::string columns(std::vector<Row> rows, std::size_t indent = 0);

}  // namespace coppice::cli
