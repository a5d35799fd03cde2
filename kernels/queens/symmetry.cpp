// Use all eight rotations and reflections. A solution has one queen on each of the four edges, and
// the symmetries map such frames to each other, with as many solutions. So only one frame of each
// class is completed, and counted once for each frame of its class. The frame also prunes from the
// first row on. A placed queen breaks the symmetry, and then this is `bitboard`.
#include <coppice/kernels/queens/board.hpp>
#include <coppice/kernels/queens/frames.hpp>

#include <algorithm>
#include <cstdlib>

namespace coppice::queens {
namespace {

// Where each edge's queen stands, clockwise along that edge: bottom, left, top, right.
using Frame = std::array<int, 4>;

std::array<Square, 4> squares_of(const Frame& frame, int last) {
    return {{{last, last - frame[0]}, {last - frame[1], 0}, {0, frame[2]}, {frame[3], last}}};
}

// A queen in a corner stands on two edges.
bool is_peaceful(const std::array<Square, 4>& queens) {
    for (int i = 1; i < 4; ++i) {
        for (int j = 0; j < i; ++j) {
            const int down = std::abs(queens[i].row - queens[j].row);
            const int across = std::abs(queens[i].column - queens[j].column);
            if (queens[i] != queens[j] && (down == 0 || across == 0 || down == across))
                return false;
        }
    }
    return true;
}

// The size of the frame's class, or 0 if another frame stands for that class. The least one does:
// its bottom queen is the nearest to a corner, which gives a third fewer nodes than its top one.
int class_size(const Frame& frame, int last) {
    int fixed_by = 0;
    Frame turned = frame;
    for (int turns = 0; turns < 4; ++turns) {
        turned = {turned[3], turned[0], turned[1], turned[2]};
        const Frame mirrored{last - turned[0], last - turned[3], last - turned[2],
                             last - turned[1]};
        if (turned < frame || mirrored < frame) return 0;
        fixed_by += (turned == frame) + (mirrored == frame);
    }
    return 8 / fixed_by;
}

SearchTree symmetry_tree(const Instance& board, const SearchRequest& request) {
    using Narrow = Frames<std::uint32_t>;
    using Stretched = Frames<std::uint32_t, true>;
    if (!board.placed.empty() || board.n < 4) return bitboard_tree(board, request);
    if (board.n <= Narrow::largest_n) return request.tree<Narrow>(board.n);
    if (board.n <= Stretched::largest_n) return request.tree<Stretched>(board.n);
    return request.tree<Frames<std::uint64_t>>(board.n);
}

}  // namespace

std::vector<FrameClass> frame_classes(int n) {
    std::vector<FrameClass> classes;
    for (int nearest = 0; 2 * nearest < n; ++nearest) {
        const int span = n - 2 * nearest;
        for (int rest = 0; rest < span * span * span; ++rest) {
            const Frame frame{nearest, nearest + rest % span, nearest + rest / span % span,
                              nearest + rest / span / span};
            const std::array<Square, 4> queens = squares_of(frame, n - 1);
            const int size = is_peaceful(queens) ? class_size(frame, n - 1) : 0;
            if (size > 0) classes.push_back({queens, size});
        }
    }
    return classes;
}

void add_symmetry(Puzzle<Instance>& puzzle) {
    puzzle.strategy("symmetry", "Place the queens of the edges first, up to all eight symmetries",
                    {Goal::count}, symmetry_tree);
}

}  // namespace coppice::queens
