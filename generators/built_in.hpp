#pragma once

#include <coppice/kernels/built_in.hpp>

// clang-format off
namespace coppice::magic_star  { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::sign_matrix { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::quento      { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::princesses  { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::queens      { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::uts         { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::exact_cover { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::clique      { void add_families(Puzzle<Instance> puzzle); }
namespace coppice::tiles       { void add_families(Puzzle<Instance> puzzle); }
// clang-format on

namespace coppice {

// With their families, in the order that `list` shows.
inline void add_built_in_puzzles(Registry& registry) {
    add_families(magic_star::add_puzzle(registry));
    add_families(sign_matrix::add_puzzle(registry));
    add_families(quento::add_puzzle(registry));
    add_families(princesses::add_puzzle(registry));
    add_families(queens::add_puzzle(registry));
    add_families(uts::add_puzzle(registry));
    add_families(exact_cover::add_puzzle(registry));
    add_families(clique::add_puzzle(registry));
    add_families(tiles::add_puzzle(registry));
}

}  // namespace coppice
