// Part of a tree, in plain integers: how to get there from the root, and what to search on the way.
// A path depends only on the tree, so it means the same in every form, process and release.
#pragma once

#include <coppice/parallel/core/objective.hpp>

#include <vector>

namespace coppice::detail {

inline constexpr std::uint64_t endless = UINT64_MAX;

// What `incumbent()` gave within one `expand`, from its call number `from` on.
struct Reading {
    std::uint64_t from = 0;
    std::optional<ObjectiveCode> value;
};

// One node on a path. Its children are numbered from 0, as `expand` hands them over.
struct Level {
    // The children known to exist. The last of them is the next level's node, if there is one.
    std::uint64_t seen = 0;

    // The children that are still to be searched: next, next + stride and so on, below `end`. How
    // many there are is not known until `expand` returns, so these may not exist.
    std::uint64_t next = 0;
    std::uint64_t stride = 1;
    std::uint64_t end = endless;

    // `expand` may skip children by the incumbent, so a replay must read what the first walk did.
    std::uint64_t reads = 0;
    std::vector<Reading> readings;

    bool is_open() const { return next < end; }
    void close() { end = next; }
};

// The deepest level's children come first. With no level, it stands for the root itself.
using Path = std::vector<Level>;

// Whether it may hold more than its next node.
bool can_cut(const Path& path);

// These leave the next node in `path`, and return the part that is given away.

// All that is left of the shallowest open level. This keeps depth-first order, and each level has
// one owner, so nobody else needs to know what that owner reads of the incumbent.
// If that level is the only one, it keeps its next child; or if it `halves` and has an end, half.
Path cut_shallowest(Path& path, bool halves);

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
// Packed paths can be joined. `unpack_path` removes the first from the bytes.
std::string pack_path(const Path& path);
Path unpack_path(std::string_view& bytes);

}  // namespace coppice::detail
