// The public header for Registry and Puzzle. They live in kernels/, so that the built-in kernels
// can use them too.
#pragma once

#include <coppice/kernels/registry.hpp>
