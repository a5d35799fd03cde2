// Part of a tree, in plain integers: how to get there from the root, and what to search on the way.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace coppice::detail {

inline constexpr std::uint64_t endless = UINT64_MAX;

// What `incumbent()` gave within one `expand`, from its call number `from` on.
struct Reading {
    std::uint64_t from = 0;
    std::optional<std::int64_t> value;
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

}  // namespace coppice::detail
