#pragma once

#include <coppice/kernels/kernel.hpp>

namespace coppice::quento {

detail::Kernel kernel();

}  // namespace coppice::quento
