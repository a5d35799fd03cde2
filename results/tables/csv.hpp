#pragma once

#include <coppice/results/store/json.hpp>

#include <string>

namespace coppice::results {

// The names, or the values, of an object as one line. Text is quoted and null is empty; an object
// within is one cell, "a=1 b=2".
std::string csv_header(const JsonOut& object);
std::string csv_row(const JsonOut& object);

}  // namespace coppice::results
