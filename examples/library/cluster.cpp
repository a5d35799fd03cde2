// One search on all the ranks of an MPI job: mpirun -n 2 --bind-to none cluster
#include <coppice/parallel/mpi/world.hpp>
#include <coppice/parallel/search.hpp>

#include <iostream>

// The strings of bits in which no two ones are neighbours.
struct SparseBits {
    static constexpr bool node_is_bytes = true;
    struct Node {
        int length = 0;
        bool ends_in_one = false;
    };
    int length;

    Node root() const { return {}; }
    bool is_solution(const Node& node) const { return node.length == length; }
    void expand(const Node& node, auto&& child) const {
        child({node.length + 1, false});
        if (!node.ends_in_one) child({node.length + 1, true});
    }
};

int main() {
    coppice::MpiWorld world;
    const coppice::Result all = coppice::count_solutions(
        SparseBits{30}, {.engine = coppice::Engine::mpi, .threads = 1, .cluster = &world});
    if (world.rank() == 0) std::cout << all.solutions << '\n';  // 2178309
}
