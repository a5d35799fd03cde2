#include "passes.hpp"

#include <coppice/base/decode.hpp>
#include <coppice/kernels/tiles/packed.hpp>
#include <coppice/kernels/tiles/sliding.hpp>
#include <coppice/parallel/passes.hpp>

#include "rivals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <climits>

namespace coppice::yardsticks {
namespace {

template <Problem P>
class DeepeningByHand {
public:
    explicit DeepeningByHand(const P& problem) : problem_(problem) {}

    std::uint64_t length() {
        typename P::Node root = problem_.root();
        for (limit_ = problem_.bound(root); length_ < 0; limit_ = std::exchange(next_, INT_MAX)) {
            visit(root);
        }
        return length_;
    }

private:
    void visit(detail::NodeToExpand<P>& node) {
        if (problem_.is_solution(node)) {
            length_ = problem_.objective(node);
            limit_ = -1;
        } else if (const int bound = problem_.bound(node); bound > limit_) {
            next_ = std::min(next_, bound);
        } else {
            const auto child = [this](detail::NodeToExpand<P>& next) { visit(next); };
            detail::expand_node(problem_, node, child);
        }
    }

    const P& problem_;
    int limit_ = 0;
    int next_ = INT_MAX;
    int length_ = -1;
};

template <Problem P>
Solver deepening(std::string name, const P& problem) {
    const auto with_search = [wrapped = Deepening{problem}](const auto& use) {
        detail::SearchOf<Deepening<P>, detail::BestGoal> search(wrapped, Goal::best);
        detail::keep_answers(search, wrapped);
        use(search);
    };
    return {{std::move(name), with_search},
            [problem] { return DeepeningByHand(problem).length(); }};
}

// It tests a move before it makes it, looks up the change of distance, and counts nothing.
class TunedIda {
public:
    explicit TunedIda(const tiles::Instance& board) : board_(board) {
        std::ranges::copy(board.tiles, tiles_.begin());
        const int cells = board.side * board.side;
        for (int blank = 0; blank < cells; ++blank) {
            for (const int from : tiles::neighbours_of(blank, board.side)) {
                for (int tile = 0; tile < cells; ++tile) {
                    change_[tile][from][blank] = tiles::distance(tile, blank, board.side) -
                                                 tiles::distance(tile, from, board.side);
                }
                for (int last = 0; last < cells; ++last) {
                    Moves& moves = moves_[blank][last];
                    if (last != from) moves.from[moves.count++] = from;
                }
            }
        }
    }

    std::uint64_t length() {
        const int distance = tiles::manhattan_distance(board_);
        const int blank = tiles::blank_of(board_);
        int slack = 0;
        while (distance > 0 && !solves(blank, blank, slack, distance)) slack += 2;
        return distance + slack;
    }

private:
    template <class T>
    using ByCell = std::array<T, tiles::max_cells>;

    struct Moves {
        int count = 0;
        std::array<int, 4> from;
    };

    bool solves(int blank, int last, int slack, int distance) {
        const Moves& moves = moves_[blank][last];
        for (int i = 0; i < moves.count; ++i) {
            const int from = moves.from[i];
            const int tile = tiles_[from];
            const int change = change_[tile][from][blank];
            if (change >= slack) continue;
            tiles_[blank] = tile;
            if (distance + change == 0 ||
                solves(from, blank, slack - change - 1, distance + change))
                return true;
            tiles_[from] = tile;
        }
        return false;
    }

    const tiles::Instance& board_;
    ByCell<int> tiles_{};
    ByCell<ByCell<Moves>> moves_{};
    ByCell<ByCell<ByCell<int>>> change_{};
};

}  // namespace

std::vector<Solver> deepening_solvers() {
    const auto board =
        std::any_cast<tiles::Instance>(instance_of("tiles", "walk", {{"moves", "80"}}, 3));
    return {deepening("15-puzzle, in place", tiles::Sliding<tiles::Manhattan>(board)),
            deepening("15-puzzle, by masks", tiles::Packed(board))};
}

BoardTimes time_boards(const std::string& file) {
    BoardTimes total;
    for (const detail::Instance& instance : built_in("tiles").read(read_text_file(file), file)) {
        const auto& board = std::any_cast<const tiles::Instance&>(instance);
        const Workload masks = from_kernel("", "tiles", "masks", instance, Goal::best);
        const std::array<std::function<std::uint64_t()>, 3> contenders{
            [&] { return TunedIda(board).length(); },
            [&] { return masks.best({.engine = Engine::sequential}); },
            [&] { return masks.best({.threads = threads}); }};
        std::array<std::uint64_t, 3> lengths{};
        std::array<double, 3> seconds{};
        for (int turn = 0; turn < 3; ++turn) {
            const int next = (total.boards + turn) % 3;
            const auto start = std::chrono::steady_clock::now();
            lengths[next] = contenders[next]();
            seconds[next] =
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        }
        fmt::print(stderr, "board {}: {} moves; {:.3f} s\n", ++total.boards, lengths[0],
                   fmt::join(seconds, " s, "));
        if (std::ranges::count(lengths, lengths[0]) < 3)
            throw std::runtime_error("the lengths differ");
        total.by_hand += seconds[0];
        total.masks += seconds[1];
        total.masks_on_threads += seconds[2];
    }
    return total;
}

}  // namespace coppice::yardsticks
