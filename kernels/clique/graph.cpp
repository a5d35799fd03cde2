#include <coppice/kernels/clique/graph.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice::clique {
namespace {

std::vector<int> degrees_of(const Instance& graph) {
    std::vector<int> degrees(graph.vertices());
    for (int a = 0; a < graph.vertices(); ++a)
        degrees[a] = static_cast<int>(graph.neighbours(a).size());
    return degrees;
}

}  // namespace

double density_of(const Instance& graph) {
    const std::vector<int> degrees = degrees_of(graph);
    return std::accumulate(degrees.begin(), degrees.end(), 0.0) /
           std::pow(std::max(graph.vertices(), 1), 2);
}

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
        for (const int other : graph.neighbours(*last)) --degrees[other];
    }
    return order;
}

}  // namespace coppice::clique
