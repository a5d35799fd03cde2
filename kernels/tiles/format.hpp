// Boards as text. docs/kernels/tiles.md gives the layouts.
#pragma once

#include <coppice/kernels/tiles/instance.hpp>

#include <string>
#include <string_view>

namespace coppice::tiles {

std::vector<Instance> read(std::string_view text, const std::string& source);
std::string write(const Instance& board);

}  // namespace coppice::tiles
