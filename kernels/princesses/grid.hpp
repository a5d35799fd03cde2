// What the princesses strategies share: the grid as bit masks of 64 or 128 cells.
#pragma once

#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/princesses/instance.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace coppice::princesses {

using Narrow = std::uint64_t;
using Wide = __uint128_t;

inline int count(Narrow cells) { return std::popcount(cells); }
inline int count(Wide cells) { return count(Narrow(cells)) + count(Narrow(cells >> 64)); }

// There must be one. With std::countr_zero, g++ 14 warns of the index 64 that none would give.
inline int first_of(Narrow cells) { return __builtin_ctzll(cells); }
inline int first_of(Wide cells) {
    return Narrow(cells) != 0 ? first_of(Narrow(cells)) : 64 + first_of(Narrow(cells >> 64));
}

template <class Mask>
class Grid {
public:
    explicit Grid(const Instance& instance)
        : size(instance.size),
          quota(instance.quota),
          row_shift_(instance.rows > 1 ? instance.columns : 0) {
        Mask bit = 1;
        for (int row = 0, cell = 0; row < instance.rows; ++row) {
            for (int column = 0; column < instance.columns; ++column, ++cell, bit <<= 1) {
                all |= bit;
                s |= instance.cells[cell] == 'S' ? bit : 0;
                has_left_ |= column > 0 ? bit : 0;
            }
        }
    }

    // The cells moved one step each way. Bits past the grid's end may be set, and a grid of one row
    // moves nothing up or down.
    std::array<Mask, 4> moved(Mask cells) const {
        return {cells >> row_shift_, (cells & has_left_) >> 1, (cells << 1) & has_left_,
                cells << row_shift_};
    }

    // The cells and their neighbours, and perhaps bits past the grid's end.
    Mask spread(Mask cells) const {
        const auto [up, left, right, down] = moved(cells);
        return cells | up | left | right | down;
    }

    // The cells, and all that they reach by steps within `open`.
    Mask flood(Mask cells, Mask open) const {
        for (Mask before = 0; cells != before;) {
            before = cells;
            cells |= spread(cells) & open;
        }
        return cells;
    }

    static Solution cells_of(Mask cells) {
        Solution set;
        for (; cells != 0; cells &= cells - 1) set.push_back(first_of(cells));
        return set;
    }

    int size;
    int quota;
    Mask all = 0;
    Mask s = 0;

private:
    int row_shift_;
    Mask has_left_ = 0;
};

inline bool is_narrow(const Instance& instance) { return instance.cells.size() <= 64; }

// `best` is the same search with no quota.
template <template <class> class P>
SearchTree choose_tree(const Instance& instance, const SearchRequest& request) {
    if (request.goal() == Goal::best && instance.quota > 0) {
        Instance lifted = instance;
        lifted.quota = 0;
        return choose_tree<P>(lifted, request);
    }
    return is_narrow(instance) ? request.tree<P<Narrow>>(instance)
                               : request.tree<P<Wide>>(instance);
}

}  // namespace coppice::princesses
