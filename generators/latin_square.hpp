#pragma once

#include <coppice/kernels/random.hpp>

#include <vector>

namespace coppice::detail {

// Row by row, with digits from 0. Every square of that order is about as likely.
std::vector<int> random_latin_square(int order, Random& random);

}  // namespace coppice::detail
