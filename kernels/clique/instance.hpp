#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace coppice::clique {

inline constexpr int max_vertices = 10'000'000;

// Find a largest set of vertices, every two of which are joined.
//
// A Solution is the numbers that its vertices have in the file, in rising order. Everywhere else,
// vertices are counted from 0. A vertex is never joined to itself.
class Instance {
public:
    using Edge = std::pair<int, int>;

    explicit Instance(int vertices = 1) : neighbours_(vertices) {}

    // Edges may be repeated. The `numbers` rise; with none, they are 1, 2 and so on.
    Instance(int vertices, const std::vector<Edge>& edges, std::vector<int> numbers = {});

    int vertices() const { return static_cast<int>(neighbours_.size()); }

    // In rising order.
    const std::vector<int>& neighbours(int vertex) const { return neighbours_[vertex]; }

    bool joins(int a, int b) const { return std::ranges::binary_search(neighbours_[a], b); }
    void join(int a, int b);

    bool is_numbered_from_one() const { return numbers_.empty(); }
    int number_of(int vertex) const { return numbers_.empty() ? vertex + 1 : numbers_[vertex]; }
    std::optional<int> vertex_numbered(int number) const;

    bool operator==(const Instance&) const = default;

private:
    std::vector<std::vector<int>> neighbours_;
    std::vector<int> numbers_;
};

}  // namespace coppice::clique
