// Knuth's DLX text. docs/kernels/exact-cover.md describes it.
#pragma once

#include <coppice/kernels/exact_cover/instance.hpp>

#include <string_view>

namespace coppice::exact_cover {

bool is_comment(std::string_view first_word);

std::vector<Instance> read(std::string_view text, const std::string& source);
std::string write(const Instance& cover);

}  // namespace coppice::exact_cover
