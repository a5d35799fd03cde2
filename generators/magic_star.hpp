#pragma once

#include <coppice/generators/family.hpp>

#include <vector>

namespace coppice::magic_star {

std::vector<detail::Family> families();

}  // namespace coppice::magic_star
