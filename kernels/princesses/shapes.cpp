// Grow each shape once, and follow all of its placements together, one bit for each cell on which
// the shape's first cell could lie. A connected set is exactly one shape at exactly one placement.
// A placement is dropped when it leaves the grid or holds more Y than the quota can spare, and a
// shape when it has none left. `last-two` takes over for sets that fill over half the grid, which
// have few placements, or that can spare more Y than a node can count.
#include <coppice/kernels/princesses/growth.hpp>

#include <algorithm>
#include <cstdlib>

namespace coppice::princesses {
namespace {

constexpr int spare_bits = 4;
constexpr int bulk_cells = 3;  // the last few cells of a set are counted without nodes

// Where a shape can have a cell, relative to its first. There are under two for each grid cell.
struct Offset {
    int down;
    int right;
};

// Row by row, from the first cell itself.
std::vector<Offset> offsets_of(const Instance& instance) {
    std::vector<Offset> offsets;
    offsets.reserve(2 * instance.cells.size());
    for (int down = 0; down < std::min(instance.rows, instance.size); ++down) {
        const int reach = std::min(instance.columns, instance.size - down) - 1;
        for (int right = down == 0 ? 0 : -reach; right <= reach; ++right) {
            offsets.push_back({down, right});
        }
    }
    return offsets;
}

template <class Mask, int Words>
class Shapes {
    using Offsets = std::array<std::uint64_t, Words>;

    struct Border {
        Offsets frontier;
        Offsets met;
    };

    struct Cell {
        Mask inside;  // the placements that put this cell on the grid
        Mask s;       // and on an S
        Offsets around;
        std::array<std::uint8_t, 4> neighbours;  // the same cells; the first cell fills any gap
    };

    // Entry k has the placements that can spare k Y.
    template <int Left>
    using Sparing = std::array<Mask, Left + 1>;

public:
    struct Node {
        Mask placements;
        std::array<Mask, spare_bits> spare;  // a bit-sliced counter for each placement
        Border border;
        int left;
    };
    static constexpr bool node_is_bytes = true;

    explicit Shapes(const Instance& instance) : grid_(instance) {
        Mask first_column = 0;
        for (int row = 0; row < instance.rows; ++row) {
            first_column |= Mask{1} << row * instance.columns;
        }
        const std::vector<Offset> offsets = offsets_of(instance);
        std::array<int, 2 * max_cells> last_in_column{};
        for (int index = 0; index < std::ssize(offsets); ++index) {
            const auto [down, right] = offsets[index];
            const Mask in_one_row =
                ~Mask{0} >> (8 * sizeof(Mask) - instance.columns + std::abs(right));
            const Mask fitting = first_column * (in_one_row << std::max(-right, 0));
            const int shift = down * instance.columns + right;
            cells_[index] = {fitting & grid_.all >> shift, fitting & grid_.s >> shift};

            if (index > 0 && offsets[index - 1].down == down) join(index - 1, index);
            const int above = std::exchange(last_in_column[max_cells + right], index);
            if (down > 1 || (down == 1 && right >= 0)) join(above, index);
        }
    }

    Node root() const {
        Node node{.placements = grid_.all, .border = {{1}, {1}}, .left = grid_.size};
        for (int bit = 0; bit < spare_bits; ++bit) {
            node.spare[bit] = ((grid_.size - grid_.quota) >> bit & 1) != 0 ? grid_.all : 0;
        }
        return node;
    }

    void expand(const Node& node, auto&& child) const {
        grow(node.border, [&](const Cell& cell, const Border& border) {
            Node next{.border = border, .left = node.left - 1};
            Mask borrow = ~cell.s;
            for (int bit = 0; bit < spare_bits; ++bit) {
                next.spare[bit] = node.spare[bit] ^ borrow;
                borrow &= ~node.spare[bit];
            }
            next.placements = node.placements & cell.inside & ~borrow;
            if (next.placements != 0) child(next);
        });
    }

    bool is_solution(const Node& node) const { return node.left == bulk_cells; }

    [[gnu::noinline, gnu::flatten]] std::uint64_t weight(const Node& node) const {
        const auto [ones, twos, fours, eights] = node.spare;
        const Mask many = node.placements & (fours | eights);
        const Mask two = many | (node.placements & twos);
        std::array<const Cell*, 64 * Words + 1> frontier;
        const Cell** end = frontier.data();
        for (int word = 0; word < Words; ++word) {
            for (std::uint64_t bits = node.border.frontier[word]; bits != 0; bits &= bits - 1) {
                *end++ = &cells_[64 * word + first_of(bits)];
            }
        }
        return endings<bulk_cells>(
            {node.placements, two | (node.placements & ones), two, many | (two & ones)},
            frontier.data(), end, node.border.met);
    }

private:
    // Takes each cell of the frontier in turn, as `growth` does.
    void grow(Border rest, auto&& visit) const {
        for (int word = 0; word < Words; ++word) {
            for (std::uint64_t& bits = rest.frontier[word]; bits != 0;) {
                const Cell& cell = cells_[64 * word + first_of(bits)];
                bits &= bits - 1;
                Border next = rest;
                for (int i = 0; i < Words; ++i) {
                    next.frontier[i] |= cell.around[i] & ~rest.met[i];
                    next.met[i] |= cell.around[i];
                }
                visit(cell, next);
            }
        }
    }

    // The ways to add the last cells. Nearly all the time goes here, and most of that on leaving
    // short loops. So the frontier is one list, and a cell's neighbours are tried without a branch.
    template <int Left>
    std::uint64_t endings(const Sparing<Left>& sparing, const Cell** next, const Cell** end,
                          const Offsets& met) const {
        std::uint64_t sets = 0;
        while (next != end) {
            const Cell& cell = **next++;
            const Sparing<Left - 1> after = taking<Left>(cell, sparing);
            if constexpr (Left == 2) {
                for (const Cell** last = next; last != end; ++last) {
                    sets += count(taking<1>(**last, after)[0]);
                }
                for (const int last : cell.neighbours) {
                    sets += count(taking<1>(cells_[last], after)[0]) & (is_in(met, last) - 1);
                }
            } else if (after[0] != 0) {
                const Cell** new_end = end;
                for (const int neighbour : cell.neighbours) {
                    *new_end = &cells_[neighbour];
                    new_end += 1 - is_in(met, neighbour);
                }
                Offsets now_met = met;
                for (int word = 0; word < Words; ++word) now_met[word] |= cell.around[word];
                sets += endings<Left - 1>(after, next, new_end, now_met);
            }
        }
        return sets;
    }

    template <int Left>
    static Sparing<Left - 1> taking(const Cell& cell, const Sparing<Left>& sparing) {
        Sparing<Left - 1> after;
        for (int k = 0; k < Left; ++k)
            after[k] = (sparing[k] & cell.s) | (sparing[k + 1] & cell.inside);
        return after;
    }

    static std::uint64_t is_in(const Offsets& offsets, unsigned index) {
        return offsets[Words == 1 ? 0 : index / 64] >> index % 64 & 1;
    }

    void join(int a, int b) {
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
            cells_[from].around[to / 64] |= std::uint64_t{1} << to % 64;
            *std::ranges::find(cells_[from].neighbours, 0) = to;
        }
    }

    Grid<Mask> grid_;
    std::array<Cell, 64 * Words> cells_{};
};

SearchTree shapes_tree(const Instance& instance, const SearchRequest& request) {
    const int spare = instance.size - instance.quota;
    const bool is_cramped = 2 * instance.size > std::ssize(instance.cells);
    if (instance.size < bulk_cells || is_cramped || spare < 0 || spare >= 1 << spare_bits) {
        return last_two_tree(instance, request);
    }
    if (!is_narrow(instance)) return request.tree<Shapes<Wide, 4>>(instance);
    if (offsets_of(instance).size() > 64) return request.tree<Shapes<Narrow, 2>>(instance);
    return request.tree<Shapes<Narrow, 1>>(instance);
}

}  // namespace

void add_shapes(Puzzle<Instance>& puzzle) {
    puzzle.strategy("shapes", "Grow each shape once, at all of its placements together",
                    {Goal::count}, shapes_tree);
}

}  // namespace coppice::princesses
