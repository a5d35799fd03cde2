// The public way in to Registry and Puzzle. They live in kernels/, where the built-in puzzles can
// use them too.
#pragma once

#include <coppice/kernels/registry.hpp>
