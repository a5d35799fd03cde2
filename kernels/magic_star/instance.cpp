#include <coppice/kernels/magic_star/instance.hpp>

#include <numeric>

namespace coppice::magic_star {

std::vector<Line> lines_of(const Instance& star) {
    const std::vector<int> outline = outline_of(star);
    const std::size_t cells = outline.size();
    std::vector<Line> lines;
    lines.reserve(cells / 2);
    for (std::size_t tip = 0; tip < cells; tip += 2) {
        lines.push_back({outline[tip], outline[tip + 1], outline[(tip + 3) % cells],
                         outline[(tip + 4) % cells]});
    }
    return lines;
}

std::vector<int> outline_of(const Instance& star) {
    if (star.is_picture) return {0, 3, 4, 6, 10, 9, 11, 8, 7, 5, 1, 2};
    std::vector<int> outline(star.clues.size());
    std::iota(outline.begin(), outline.end(), 0);
    return outline;
}

}  // namespace coppice::magic_star
