#pragma once

#include <coppice/generators/family.hpp>

#include <vector>

namespace coppice::quento {

std::vector<detail::Family> families();

}  // namespace coppice::quento
