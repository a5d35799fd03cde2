#include <coppice/parallel/search.hpp>

#include <cstdint>
#include <iostream>

struct Queens {
    std::uint32_t board;  // a bit for each column
    struct Node {
        std::uint32_t columns, left, right;  // what is attacked in the next row
    };

    Node root() const { return {}; }
    bool is_solution(const Node& n) const { return n.columns == board; }
    void expand(const Node& n, auto&& child) const {  // to prune is not to call child
        for (auto free = board & ~(n.columns | n.left | n.right); free != 0; free &= free - 1) {
            const auto queen = free & -free;
            child(Node{n.columns | queen, (n.left | queen) << 1, (n.right | queen) >> 1});
        }
    }
};

int main() {
    const coppice::Result all = coppice::count_solutions(Queens{(1U << 12) - 1});  // on every core
    std::cout << all.solutions << " solutions in " << all.nodes << " nodes\n";
}
