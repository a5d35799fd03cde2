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
    std::uint32_t choices(const Node& n) const { return board & ~(n.columns | n.left | n.right); }
    Node child(const Node& n, std::uint32_t queen) const {  // for each bit of choices
        return {n.columns | queen, (n.left | queen) << 1, (n.right | queen) >> 1};
    }
};

int main() {
    const coppice::Result all = coppice::count_solutions(Queens{(1U << 14) - 1});  // on every core
    std::cout << all.solutions << " solutions in " << all.nodes << " nodes, "
              << 100 * all.vector_nodes / all.nodes << "% of them on vectors\n";
}
