// The built-in kernels, without their families. Each is defined in the kernel.cpp of its folder.
#pragma once

#include <coppice/kernels/clique/instance.hpp>
#include <coppice/kernels/exact_cover/instance.hpp>
#include <coppice/kernels/magic_star/instance.hpp>
#include <coppice/kernels/princesses/instance.hpp>
#include <coppice/kernels/queens/instance.hpp>
#include <coppice/kernels/quento/instance.hpp>
#include <coppice/kernels/registry.hpp>
#include <coppice/kernels/sign_matrix/instance.hpp>
#include <coppice/kernels/tiles/instance.hpp>
#include <coppice/kernels/uts/instance.hpp>

// clang-format off
namespace coppice::magic_star  { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::sign_matrix { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::quento      { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::princesses  { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::queens      { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::uts         { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::exact_cover { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::clique      { Puzzle<Instance> add_puzzle(Registry& registry); }
namespace coppice::tiles       { Puzzle<Instance> add_puzzle(Registry& registry); }
// clang-format on
