// What the queens strategies share. All of them fill rows from the top, columns ascending.
#pragma once

#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/queens/instance.hpp>

#include <array>
#include <cstdint>

namespace coppice::queens {

// One bit per column.
using Mask = std::uint32_t;

constexpr Mask whole_row(int n) { return ~Mask{0} >> (max_n - n); }

// One extra row, since a solution's choices may be asked for.
using Rows = std::array<Mask, max_n + 1>;

// For each row, the columns that agree with the queens placed in that row.
inline Rows open_columns(const Instance& board) {
    Rows open{};
    open.fill(whole_row(board.n));
    for (const Square& queen : board.placed) open[queen.row] &= Mask{1} << queen.column;
    return open;
}

// What the queens so far attack in the next row.
struct Attacks {
    Mask columns, left, right;

    Mask all() const { return columns | left | right; }
    Attacks with(Mask queen) const {
        return {columns | queen, (left | queen) << 1, (right | queen) >> 1};
    }
};

// The tree of `bitboard`.
SearchTree bitboard_tree(const Instance& board, const SearchRequest& request);

}  // namespace coppice::queens
