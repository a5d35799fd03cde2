// Add a vertex that is joined to the whole clique. Failing that, swap in one that misses a single
// member, which may not come back for a few moves. Now and then force in any vertex.
#include <coppice/kernels/clique/graph.hpp>
#include <coppice/kernels/clique/tabu_search.hpp>

#include <random>

namespace coppice::clique {
namespace {

class TabuSearch {
public:
    explicit TabuSearch(const Instance& graph)
        : graph_(graph),
          apart_(graph.vertices()),
          missed_(graph.vertices()),
          free_from_(graph.vertices()) {
        for (int a = 0; a < graph.vertices(); ++a) {
            apart_[a].assign(graph.vertices(), 1);
            for (const int b : graph.neighbours(a)) apart_[a][b] = 0;
        }
    }

    std::vector<int> run(int moves, int enough) {
        std::vector<int> best;
        for (move_ = 1; move_ <= moves && std::ssize(best) < enough; ++move_) {
            insert(next_vertex());
            if (clique_.size() > best.size()) best = clique_;
        }
        return best;
    }

private:
    static constexpr int member = INT32_MAX;
    static constexpr int tenure = 7;

    int next_vertex() {
        const int vertices = graph_.vertices();
        const int start = static_cast<int>(random_() % vertices);
        int swap = -1;
        for (int i = 0; i < vertices; ++i) {
            const int vertex = start + i - (start + i < vertices ? 0 : vertices);
            if (missed_[vertex] > 1 || free_from_[vertex] > move_) continue;
            if (missed_[vertex] == 0) return vertex;
            if (swap < 0) swap = vertex;
        }
        return swap >= 0 && random_() % 64 != 0 ? swap : start;
    }

    void insert(int vertex) {
        if (free_from_[vertex] == member) return;
        std::erase_if(clique_, [&](int other) {
            if (apart_[vertex][other] == 0) return false;
            count(other, -1);
            free_from_[other] = move_ + tenure + static_cast<int>(random_() % tenure);
            return true;
        });
        clique_.push_back(vertex);
        count(vertex, 1);
        free_from_[vertex] = member;
    }

    void count(int vertex, std::int16_t sign) {
        const std::vector<std::uint8_t>& apart = apart_[vertex];
        for (std::size_t other = 0; other < apart.size(); ++other) {
            missed_[other] = static_cast<std::int16_t>(missed_[other] + sign * apart[other]);
        }
    }

    const Instance& graph_;
    std::vector<std::vector<std::uint8_t>> apart_;  // 1 where there is no edge
    std::vector<int> clique_;
    std::vector<std::int16_t> missed_;  // of each vertex, the members that it is not joined to
    std::vector<int> free_from_;        // the first move at which it may be added
    int move_ = 0;
    std::minstd_rand random_;  // NOLINT(cert-msc51-cpp): the same search every time is the point
};

}  // namespace

// A sparse graph is quick to search exactly, so it is worth few moves.
std::vector<int> clique_by_tabu_search(const Instance& graph) {
    const double density = density_of(graph);
    const double dense = density * density;
    const int moves = static_cast<int>(graph.vertices() * 20 * dense * dense * dense) + 10;
    return clique_by_tabu_search(graph, moves, graph.vertices());
}

std::vector<int> clique_by_tabu_search(const Instance& graph, int moves, int enough) {
    return TabuSearch(graph).run(moves, enough);
}

}  // namespace coppice::clique
