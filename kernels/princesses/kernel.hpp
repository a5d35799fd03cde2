#pragma once

#include <coppice/kernels/kernel.hpp>

namespace coppice::princesses {

detail::Kernel kernel();

}  // namespace coppice::princesses
