#pragma once

#include <coppice/generators/family.hpp>

#include <vector>

namespace coppice::princesses {

std::vector<detail::Family> families();

}  // namespace coppice::princesses
