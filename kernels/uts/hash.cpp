// Walk the whole tree, hashing each child's state from its parent's. Nothing is pruned.
#include <coppice/kernels/puzzle.hpp>
#include <coppice/kernels/uts/tree.hpp>

namespace coppice::uts {

Solution Hash::solution(const Node& node) const {
    Solution leaf = {node.depth};
    for (const std::uint32_t word : node.state) {
        for (int shift = 24; shift >= 0; shift -= 8) leaf.push_back(word >> shift & 0xff);
    }
    return leaf;
}

void add_hash(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Hash>("hash", "One SHA-1 compression per node");
}

}  // namespace coppice::uts
