// The graph in the order that a search gives its vertices, and the greedy colouring that bounds it.
#pragma once

#include <coppice/kernels/clique/bits.hpp>
#include <coppice/kernels/clique/instance.hpp>

namespace coppice::clique {

// The instance's vertices, as a search numbers them. It branches on the last first.
using Order = std::vector<int>;

// The share of ones in its matrix.
double density_of(const Instance& graph);

// Ties go to the lower number.
Order by_falling_degree(const Instance& graph);

// Each vertex has the fewest neighbours among itself and those before it.
Order by_degeneracy(const Instance& graph);

// The vertices to branch on, by rising colour. A clique has at most one vertex of each colour.
template <int Words>
struct Branches {
    std::array<std::uint16_t, Bits<Words>::capacity> vertex;
    std::array<std::uint16_t, Bits<Words>::capacity> colour;
    int count = 0;
};

template <int Words>
class Graph {
public:
    using Set = Bits<Words>;

    Graph() = default;
    Graph(const Instance& graph, const Order& order) : neighbours_(order.size()) {
        std::vector<int> places(order.size());
        for (int a = 0; a < graph.vertices(); ++a) places[order[a]] = a;
        for (int a = 0; a < graph.vertices(); ++a) {
            for (const int other : graph.neighbours(order[a])) neighbours_[a].add(places[other]);
        }
    }

    // To so many vertices, with no edge.
    void clear(int vertices) { neighbours_.assign(vertices, Set{}); }
    void join(int a, int b) {
        neighbours_[a].add(b);
        neighbours_[b].add(a);
    }

    void complement() {
        const Set every = all();
        for (int a = 0; a < std::ssize(neighbours_); ++a) {
            for (int word = 0; word < Words; ++word)
                neighbours_[a].words[word] ^= every.words[word];
            neighbours_[a].remove(a);
        }
    }

    Set all() const { return Set::below(static_cast<int>(neighbours_.size())); }
    const Set& neighbours(int vertex) const { return neighbours_[vertex]; }

    // Takes one colour's vertices out of the set: each in turn that is joined to none taken so far.
    [[gnu::always_inline]] void take_colour(Set& uncoloured, auto&& visit) const {
        Set open = uncoloured;
#pragma GCC unroll 8
        for (int word = 0; word < Words; ++word) {
            while (open.words[word] != 0) {
                const std::uint64_t bit = open.words[word] & -open.words[word];
                const int vertex = 64 * word + std::countr_zero(bit);
                uncoloured.words[word] ^= bit;
                open.words[word] ^= bit;
                for (int later = word; later < Words; ++later) {
                    open.words[later] &= ~neighbours_[vertex].words[later];
                }
                visit(vertex);
            }
        }
    }

    // Colours the set, with the colours after `used`.
    [[gnu::noinline]] void colour(Set uncoloured, int used, Branches<Words>& branches) const {
        int count = 0;
        while (uncoloured.any()) {
            ++used;
            take_colour(uncoloured, [&](int vertex) {
                branches.vertex[count] = vertex;
                branches.colour[count++] = used;
            });
        }
        branches.count = count;
    }

private:
    std::vector<Set> neighbours_;
};

}  // namespace coppice::clique
