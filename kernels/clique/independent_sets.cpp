#include <coppice/kernels/clique/absorb.hpp>
#include <coppice/kernels/clique/independent_sets.hpp>

namespace coppice::clique {
namespace {

constexpr int words = 16;

// A clique of the complement. It gives up after some nodes, since any set will do.
class SetFinder {
public:
    SetFinder(const Graph<words>& complement, const Bits<words>& among, int enough)
        : complement_(complement), enough_(enough) {
        grow(among);
    }

    std::vector<int> largest;

private:
    void grow(Bits<words> candidates) {
        if (set_.size() > largest.size()) largest = set_;
        const auto room = [this] { return static_cast<int>(largest.size() - set_.size()); };
        Branches<words> branches;
        choose_branches(complement_, candidates, room(), std::nullopt, branches);
        for (int i = branches.count - 1; i >= 0 && branches.colour[i] > room(); --i) {
            if (std::ssize(largest) == enough_ || --nodes_left_ < 0) return;
            set_.push_back(branches.vertex[i]);
            candidates.remove(set_.back());
            grow(candidates & complement_.neighbours(set_.back()));
            set_.pop_back();
        }
    }

    const Graph<words>& complement_;
    const int enough_;
    int nodes_left_ = 10'000;
    std::vector<int> set_;
};

}  // namespace

int colours_in(const Instance& graph, const Order& order) {
    std::vector<int> colours(order.size());         // from 1
    std::vector<int> beside(order.size() + 2, -1);  // the last vertex that was next to each colour
    int most = 0;
    for (const int vertex : order) {
        for (const int other : graph.neighbours(vertex)) beside[colours[other]] = vertex;
        while (beside[++colours[vertex]] == vertex) {
        }
        most = std::max(most, colours[vertex]);
    }
    return most;
}

Order by_independent_sets(const Instance& graph, const Order& order) {
    if (graph.vertices() > Bits<words>::capacity) return order;
    Graph<words> complement(graph, order);
    complement.complement();
    Order result;
    int size = graph.vertices();
    for (Bits<words> left = complement.all(); left.any();) {
        std::vector<int> set = SetFinder(complement, left, size).largest;
        size = static_cast<int>(set.size());
        std::ranges::sort(set);
        for (const int place : set) {
            left.remove(place);
            result.push_back(order[place]);
        }
    }
    return result;
}

}  // namespace coppice::clique
