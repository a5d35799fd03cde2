#pragma once

#include <coppice/generators/family.hpp>

#include <vector>

namespace coppice::uts {

std::vector<detail::Family> families();

}  // namespace coppice::uts
