// A user's program with a slowdown planted in its strategy, for races.py. Each build links another
// value of `planted_percent`.
#include <coppice/cli/run_cli.hpp>

#include <bit>
#include <cstdint>

extern const int planted_percent;

namespace {

struct Board {
    int size = 0;
    int blocked = 0;  // a mask of the first row
};

// Searches the same board 100 times, and once more for each percent. So the extra work is of the
// same kind as the rest, and its size is known without a clock.
// Each `Copy` is compiled to an address of its own.
template <int Copy>
struct RepeatedQueens {
    struct Node {
        int row = -1;
        std::uint32_t columns = 0, left = 0, right = 0;
        bool counts = false;
    };
    Board board;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.row == board.size && node.counts; }
    void expand(const Node& node, auto&& child) const {
        if (node.row < 0) {
            for (int copy = 0; copy < 100 + planted_percent; ++copy)
                child(Node{.row = 0, .counts = copy == 0});
            return;
        }
        const std::uint32_t taken =
            node.columns | node.left | node.right | (node.row == 0 ? board.blocked : 0);
        for (std::uint32_t free = ~taken & ((1U << board.size) - 1); free != 0; free &= free - 1) {
            const std::uint32_t queen = 1U << std::countr_zero(free);
            child(Node{node.row + 1, node.columns | queen, (node.left | queen) << 1,
                       (node.right | queen) >> 1, node.counts});
        }
    }
};

}  // namespace

int main(int argc, char** argv) {
    coppice::Registry registry;
    registry.add<Board>("queens", "Queens with part of the first row blocked", coppice::Goal::count)
        .strategy<RepeatedQueens<0>>("repeated", "")
        .strategy<RepeatedQueens<1>>("twin", "")
        .family("blocked", {{"size", 10, 4, 16}}, [](const auto& given, coppice::Random& random) {
            const int size = given.integer("size");
            return Board{size, random.between(0, (1 << size) - 1) & ~1};
        });
    return coppice::run_cli(argc, argv, registry);
}
