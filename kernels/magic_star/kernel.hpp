#pragma once

#include <coppice/kernels/kernel.hpp>

namespace coppice::magic_star {

detail::Kernel kernel();

}  // namespace coppice::magic_star
