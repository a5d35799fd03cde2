#include "solvers.hpp"

#include <coppice/kernels/exact_cover/links.hpp>

#include <fmt/format.h>

#include <array>
#include <list>

namespace coppice::yardsticks {
namespace {

template <class P>
std::uint64_t recurse(const P& problem, typename P::Node& state) {
    if (problem.is_solution(state)) return 1;
    std::uint64_t total = 0;
    problem.expand(state, [&](typename P::Node& child) { total += recurse(problem, child); });
    return total;
}

template <Problem P>
Solver both_ways(const std::string& name, const P& problem) {
    return {count_of(name, problem), [problem] {
                const std::unique_ptr<typename P::Node> state(new auto(problem.root()));
                return recurse(problem, *state);
            }};
}

template <std::size_t Ballast>
struct ArrayQueens {
    static constexpr bool in_place = true;
    struct Node {
        int row = 0;
        std::array<bool, 32> column{}, left{}, right{};
        std::array<char, Ballast> ballast{};
    };
    int n;

    Node root() const { return {}; }
    bool is_solution(const Node& board) const { return board.row == n; }
    void expand(Node& board, auto&& child) const {
        const int row = board.row++;
        for (int c = 0; c < n; ++c) {
            if (board.column[c] || board.left[row + c] || board.right[n + row - c]) continue;
            board.column[c] = board.left[row + c] = board.right[n + row - c] = true;
            child(board);
            board.column[c] = board.left[row + c] = board.right[n + row - c] = false;
        }
        --board.row;
    }
};

// Colours a grid in which diagonal cells are neighbours too. A colour is struck from the later
// neighbours, and the trail says from which.
struct Colouring {
    static constexpr bool in_place = true;
    struct Node {
        int next = 0;
        std::vector<unsigned> free;
        std::vector<int> trail;
    };
    int colours;
    std::vector<std::vector<int>> later_neighbours;

    Colouring(int rows, int columns, int count) : colours(count), later_neighbours(rows * columns) {
        for (int cell = 0; cell < rows * columns; ++cell) {
            for (int other = cell + 1; other < rows * columns; ++other) {
                const int across = std::abs(other % columns - cell % columns);
                if (other / columns - cell / columns > 1 || across > 1) continue;
                later_neighbours[cell].push_back(other);
            }
        }
    }

    Node root() const { return {0, std::vector(later_neighbours.size(), (1U << colours) - 1), {}}; }
    bool is_solution(const Node& state) const { return state.next == std::ssize(state.free); }
    void expand(Node& state, auto&& child) const {
        const int cell = state.next++;
        const std::size_t mark = state.trail.size();
        for (unsigned left = state.free[cell]; left != 0; left &= left - 1) {
            const unsigned colour = left & -left;
            bool is_alive = true;
            for (const int other : later_neighbours[cell]) {
                if ((state.free[other] & colour) == 0) continue;
                state.trail.push_back(other);
                if ((state.free[other] ^= colour) == 0) is_alive = false;
            }
            if (is_alive) child(state);
            for (; state.trail.size() > mark; state.trail.pop_back()) {
                state.free[state.trail.back()] |= colour;
            }
        }
        --state.next;
    }
};

}  // namespace

Solver dancing_links(int rows, int columns) {
    using namespace exact_cover;
    const Settings box = {{"rows", std::to_string(rows)}, {"columns", std::to_string(columns)}};
    static std::list<Instance> kept;  // the problem only refers to its instance
    kept.push_back(std::any_cast<Instance>(instance_of("exact-cover", "pentominoes", box)));
    return both_ways(fmt::format("pentominoes {} x {}", rows, columns),
                     DancingLinks<&Links::item_with_fewest_options>{kept.back()});
}

Solver colouring_with_a_trail() { return both_ways("colouring", Colouring(3, 7, 5)); }
Solver queens_on_arrays() { return both_ways("array queens 14", ArrayQueens<1>{14}); }

Solver queens_on_16_mebibytes() {
    return both_ways("array queens 14, 16 MiB", ArrayQueens<16 << 20>{14});
}

}  // namespace coppice::yardsticks
