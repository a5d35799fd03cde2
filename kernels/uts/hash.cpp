// Walk the whole tree, hashing each child's state from its parent's. Nothing is pruned.
#include <coppice/kernels/strategy.hpp>
#include <coppice/kernels/uts/tree.hpp>

namespace coppice::uts {

Solution Hash::solution(const Node& node) const {
    Solution leaf = {node.depth};
    for (const std::uint32_t word : node.state) {
        for (int shift = 24; shift >= 0; shift -= 8) leaf.push_back(word >> shift & 0xff);
    }
    return leaf;
}

detail::Strategy hash() {
    return detail::make_strategy<Hash, Instance>("hash", "One SHA-1 compression a node");
}

}  // namespace coppice::uts
