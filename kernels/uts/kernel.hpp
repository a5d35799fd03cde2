#pragma once

#include <coppice/kernels/kernel.hpp>

namespace coppice::uts {

detail::Kernel kernel();

}  // namespace coppice::uts
