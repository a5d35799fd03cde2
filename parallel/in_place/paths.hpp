// Cutting paths in two, and sending them elsewhere. None of this looks at a state.
#pragma once

#include <coppice/parallel/detail/path.hpp>

#include <string>
#include <string_view>

namespace coppice::detail {

// Whether it may hold more than its next node.
bool can_cut(const Path& path);

// These leave the next node in `path`, and return the part that is given away.

// All that is left of the shallowest open level. This keeps depth-first order, and each level has
// one owner, so nobody else needs to know what that owner reads of the incumbent.
Path cut_shallowest(Path& path);

// Every other child of each level, which halves a level of any width. `turn` counts the cuts.
Path cut_every_other(Path& path, std::uint64_t turn);

// That child of the last level's node, and nothing else.
Path only_child(Path path, std::uint64_t child);

// The children that a replay makes before it has got there.
std::uint64_t replay_steps(const Path& path);

// As 64-bit words, in which -1 is "no end": the number of levels, and then for each level: the
// children seen; the next, the stride and the end of those still to search; the reads of the
// incumbent; and a counted list of the read at which it changed, and to what. An incumbent is two
// words: 1 and its value, or 0 and 0. Checkpoints store this, so it must not change.
// Packed paths can be joined. `unpack` removes the first from the bytes.
std::string pack(const Path& path);
Path unpack(std::string_view& bytes);

}  // namespace coppice::detail
