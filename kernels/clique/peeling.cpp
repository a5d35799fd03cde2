#include <coppice/kernels/clique/peeling.hpp>

#include <numeric>

namespace coppice::clique {
namespace {

// Batagelj and Zaversnik's method. The vertices stay sorted by their degree among those that are
// left. One that loses a neighbour moves to the front of its bucket, which then starts one later.
std::vector<int> order_of_removal(const Instance& graph) {
    struct Entry {
        int degree;
        int place;
    };
    std::vector<Entry> entries(graph.vertices());
    std::vector<int> starts(graph.vertices() + 1);
    for (int vertex = 0; vertex < graph.vertices(); ++vertex) {
        ++starts[entries[vertex].degree = static_cast<int>(graph.neighbours(vertex).size())];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> order(graph.vertices());
    for (int vertex = 0; vertex < graph.vertices(); ++vertex) {
        order[entries[vertex].place = --starts[entries[vertex].degree]] = vertex;
    }
    for (const int vertex : order) {
        const int degree = entries[vertex].degree;
        for (const int other : graph.neighbours(vertex)) {
            Entry& entry = entries[other];
            if (entry.degree <= degree) continue;
            const int front = starts[entry.degree--]++;
            std::swap(order[entry.place], order[front]);
            std::swap(entry.place, entries[order[entry.place]].place);
        }
    }
    return order;
}

}  // namespace

Peeling::Peeling(const Instance& graph) : order_(order_of_removal(graph)) {
    std::ranges::reverse(order_);
    std::vector<int> ranks(order_.size());
    for (int rank = 0; rank < vertices(); ++rank) ranks[order_[rank]] = rank;
    for (int rank = 0; rank < vertices(); ++rank) {
        for (const int other : graph.neighbours(order_[rank])) {
            if (ranks[other] < rank) inner_.push_back(ranks[other]);
        }
        std::sort(inner_.begin() + static_cast<std::ptrdiff_t>(ends_.back()), inner_.end());
        degeneracy_ = std::max(degeneracy_, static_cast<int>(inner_.size() - ends_.back()));
        ends_.push_back(inner_.size());
    }
}

}  // namespace coppice::clique
