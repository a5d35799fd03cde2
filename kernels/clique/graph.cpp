#include <coppice/kernels/clique/graph.hpp>

#include <algorithm>
#include <numeric>

namespace coppice::clique {
namespace {

std::vector<int> degrees_of(const Instance& graph) {
    std::vector<int> degrees(graph.vertices());
    for (int a = 0; a < graph.vertices(); ++a) {
        for (int b = 0; b < graph.vertices(); ++b) degrees[a] += graph.joins(a, b) ? 1 : 0;
    }
    return degrees;
}

}  // namespace

Order by_falling_degree(const Instance& graph) {
    const std::vector<int> degrees = degrees_of(graph);
    Order order(graph.vertices());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int vertex) { return degrees[vertex]; });
    return order;
}

Order by_degeneracy(const Instance& graph) {
    std::vector<int> degrees = degrees_of(graph);
    Order order = by_falling_degree(graph);
    for (auto last = order.rbegin(); last != order.rend(); ++last) {
        const auto least = std::ranges::min_element(last, order.rend(), {},
                                                    [&](int vertex) { return degrees[vertex]; });
        std::rotate(last, least, least + 1);
        for (auto other = last + 1; other != order.rend(); ++other) {
            degrees[*other] -= graph.joins(*last, *other) ? 1 : 0;
        }
    }
    return order;
}

}  // namespace coppice::clique
