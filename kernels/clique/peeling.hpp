// A graph in order of degeneracy, in time and memory that are linear in its edges.
#pragma once

#include <coppice/kernels/clique/instance.hpp>

#include <span>

namespace coppice::clique {

// It takes out a vertex of least degree until none is left. The last has rank 0.
class Peeling {
public:
    explicit Peeling(const Instance& graph);

    int vertices() const { return static_cast<int>(order_.size()); }
    int vertex_at(int rank) const { return order_[rank]; }

    // The lower ranks among its neighbours, in rising order.
    std::span<const int> inner_neighbours(int rank) const {
        return {inner_.data() + ends_[rank], inner_.data() + ends_[rank + 1]};
    }

    // The most that any vertex has.
    int degeneracy() const { return degeneracy_; }

private:
    std::vector<int> order_;
    std::vector<int> inner_;
    std::vector<std::size_t> ends_{0};
    int degeneracy_ = 0;
};

}  // namespace coppice::clique
