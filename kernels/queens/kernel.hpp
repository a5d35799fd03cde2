#pragma once

#include <coppice/kernels/kernel.hpp>

namespace coppice::queens {

detail::Kernel kernel();

}  // namespace coppice::queens
