#include "masks.hpp"

#include <coppice/kernels/princesses/grid.hpp>

#include "queens.hpp"

#include <fmt/format.h>

namespace coppice::yardsticks {
namespace {

// Puts two of each number k in a row of 2n places, with k places between them, the largest first.
struct Langford {
    struct Node {
        std::uint32_t free, apart;
    };
    std::uint32_t n;

    Node root() const { return {(1U << 2 * n) - 1, n + 1}; }
    bool is_solution(const Node& node) const { return node.free == 0; }
    std::uint32_t choices(const Node& node) const { return node.free & node.free >> node.apart; }
    Node child(const Node& node, std::uint32_t place) const {
        return {node.free ^ place ^ place << node.apart, node.apart - 1};
    }
};

std::uint64_t count_langford(std::uint32_t free, std::uint32_t apart) {
    if (free == 0) return 1;
    std::uint64_t count = 0;
    for (std::uint32_t places = free & free >> apart; places != 0; places &= places - 1) {
        const std::uint32_t place = places & -places;
        count += count_langford(free ^ place ^ place << apart, apart - 1);
    }
    return count;
}

class ConnectedSetsByHand {
public:
    explicit ConnectedSetsByHand(const princesses::Instance& instance) : grid_(instance) {
        for (int cell = 0; cell < 64; ++cell) around_[cell] = grid_.spread(Cells{1} << cell);
    }

    std::uint64_t count() const {
        std::uint64_t sets = 0;
        for (Cells rest = grid_.all; rest != 0; rest &= rest - 1) {
            sets += grow(rest & -rest, rest & (rest - 1), grid_.size, grid_.size - grid_.quota);
        }
        return sets;
    }

private:
    using Cells = std::uint64_t;

    std::uint64_t grow(Cells frontier, Cells unseen, int left, int spare) const {
        if (left == 0) return spare >= 0;
        std::uint64_t sets = 0;
        while (frontier != 0) {
            const int cell = std::countr_zero(frontier);
            const Cells met = around_[cell] & unseen;
            frontier &= frontier - 1;
            sets += grow(frontier | met, unseen ^ met, left - 1, spare - (~grid_.s >> cell & 1));
        }
        return sets;
    }

    princesses::Grid<Cells> grid_;
    std::array<Cells, 64> around_{};
};

// A full tree, all of whose branches are predicted. No compiler vectorises the division, and blocks
// must move the ballast.
struct Predictable {
    struct Node {
        std::uint32_t depth, value;
        std::array<std::uint8_t, 24> ballast;
    };
    std::uint32_t height;
    std::uint32_t children;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.depth == height; }
    std::uint32_t choices(const Node& /*node*/) const { return (1U << children) - 1; }
    Node child(const Node& node, std::uint32_t bit) const {
        Node next{node.depth + 1, (node.value + bit) % height, node.ballast};
        ++next.ballast[node.depth % 24];
        return next;
    }
};

}  // namespace

Solver langford_pairs(int n) {
    const Langford problem{static_cast<std::uint32_t>(n)};
    return {count_of(fmt::format("Langford pairs {}", n), problem),
            [root = problem.root()] { return count_langford(root.free, root.apart); }};
}

Solver connected_sets() {
    const Settings size = {{"rows", "8"}, {"columns", "8"}, {"size", "13"}};
    const detail::Instance grid = instance_of("princesses", "uniform", size);
    return {
        from_kernel("princesses growth 8 x 8, size 13", "princesses", "growth", grid, Goal::count),
        [by_hand = ConnectedSetsByHand(std::any_cast<princesses::Instance>(grid))] {
            return by_hand.count();
        }};
}

std::vector<Workload> trees_with_little_to_gain() {
    std::vector<Workload> trees;
    for (const int n : {1, 6, 8, 10}) {
        trees.push_back(
            count_of(fmt::format("queens {} by masks", n), MaskQueens{queens_of(n).board}));
    }
    for (const std::uint32_t height : {8, 9, 11}) {
        trees.push_back(count_of(fmt::format("a full tree, 4^{}", height), Predictable{height, 4}));
    }
    trees.push_back(count_of("a chain of 200,000", Predictable{200'000, 1}));
    return trees;
}

}  // namespace coppice::yardsticks
