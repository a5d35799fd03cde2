#pragma once

#include <coppice/generators/family.hpp>

#include <vector>

namespace coppice::sign_matrix {

std::vector<detail::Family> families();

}  // namespace coppice::sign_matrix
