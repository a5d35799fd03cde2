#include <coppice/kernels/clique/instance.hpp>

namespace coppice::clique {

Instance::Instance(int vertices, const std::vector<Edge>& edges, std::vector<int> numbers)
    : neighbours_(vertices), numbers_(std::move(numbers)) {
    if (!numbers_.empty() && numbers_.front() == 1 && numbers_.back() == vertices) numbers_ = {};
    std::vector<int> degrees(vertices);
    for (const auto& [a, b] : edges) ++degrees[a], ++degrees[b];
    for (int vertex = 0; vertex < vertices; ++vertex) neighbours_[vertex].reserve(degrees[vertex]);
    for (const auto& [a, b] : edges) {
        if (a == b) continue;
        neighbours_[a].push_back(b);
        neighbours_[b].push_back(a);
    }
    for (std::vector<int>& list : neighbours_) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
}

void Instance::join(int a, int b) {
    if (a == b || joins(a, b)) return;
    neighbours_[a].insert(std::ranges::lower_bound(neighbours_[a], b), b);
    neighbours_[b].insert(std::ranges::lower_bound(neighbours_[b], a), a);
}

std::optional<int> Instance::vertex_numbered(int number) const {
    if (numbers_.empty())
        return number >= 1 && number <= vertices() ? std::optional(number - 1) : std::nullopt;
    const auto found = std::ranges::lower_bound(numbers_, number);
    if (found == numbers_.end() || *found != number) return std::nullopt;
    return static_cast<int>(found - numbers_.begin());
}

}  // namespace coppice::clique
