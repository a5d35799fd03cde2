#include <coppice/kernels/clique/growing.hpp>
#include <coppice/parallel/errors.hpp>

#include <fmt/format.h>

namespace coppice::clique {

void require_dense(const Instance& graph) {
    if (graph.vertices() <= most_bits) return;
    throw detail::NoRoom(
        fmt::format("the graph has {} vertices, and only the strategy cores takes more than {}",
                    graph.vertices(), most_bits));
}

}  // namespace coppice::clique
