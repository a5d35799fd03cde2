#pragma once

#include <coppice/generators/family.hpp>

#include <vector>

namespace coppice::queens {

std::vector<detail::Family> families();

}  // namespace coppice::queens
