#pragma once

#include <coppice/kernels/kernel.hpp>

namespace coppice::sign_matrix {

detail::Kernel kernel();

}  // namespace coppice::sign_matrix
