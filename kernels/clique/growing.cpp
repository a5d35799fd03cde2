#include <coppice/base/error.hpp>
#include <coppice/kernels/clique/growing.hpp>

namespace coppice::clique {

void require_dense(const Instance& graph) {
    if (graph.vertices() <= most_bits) return;
    throw UserError("the graph has {} vertices, and only the strategy cores takes more than {}",
                    graph.vertices(), most_bits);
}

}  // namespace coppice::clique
