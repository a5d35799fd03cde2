#pragma once

#include <cstdint>
#include <vector>

namespace coppice::clique {

inline constexpr int max_vertices = 4000;

// Find a largest set of vertices, every two of which are joined.
//
// A Solution is its vertices in rising order, numbered from 1 as in a file.
class Instance {
public:
    explicit Instance(int vertices = 1)
        : vertices_(vertices), words_((vertices + 63) / 64), rows_(vertices * words_) {}

    int vertices() const { return vertices_; }

    // Here vertices are numbered from 0. A vertex is never joined to itself.
    bool joins(int a, int b) const { return (rows_[a * words_ + b / 64] >> b % 64 & 1) != 0; }
    void join(int a, int b) {
        if (a == b) return;
        rows_[a * words_ + b / 64] |= std::uint64_t{1} << b % 64;
        rows_[b * words_ + a / 64] |= std::uint64_t{1} << a % 64;
    }

    bool operator==(const Instance&) const = default;

private:
    int vertices_;
    std::size_t words_;  // in a row
    std::vector<std::uint64_t> rows_;
};

}  // namespace coppice::clique
