// As `forced-first`, but at each node every line with one or two blanks must still have values to
// finish it. Written order comes back to the first cells only at the very end, long after
// the values that their lines need may have gone. Unused values only dwindle, so such a line is
// lost.
#include <coppice/kernels/magic_star/candidates.hpp>

namespace coppice::magic_star {
namespace {

class AllLines : public Candidates {
public:
    explicit AllLines(const Instance& star) : AllLines(star, shortest_lines_first(star, 1)) {}

    void expand(const Node& node, auto&& child) const {
        if (can_finish_lines(node)) Candidates::expand(node, child);
    }

private:
    AllLines(const Instance& star, const std::vector<int>& order) : Candidates(star, order) {
        const std::vector<Line> lines = lines_of(star);
        std::vector<int> values = star.clues;
        for (std::size_t step = 0; step < order.size(); ++step) {
            // Lines through the cell being filled are checked by filling it.
            for (const Line& line : lines) {
                const std::optional<Crossing> seen = from_a_blank(line, values, order[step]);
                if (seen && seen->blanks < 2) watched_.push_back(*seen);
            }
            ends_[step + 1] = std::ssize(watched_);
            values[order[step]] = 1;
        }
    }

    [[gnu::noinline]] bool can_finish_lines(const Node& node) const {
        for (int i = ends_[node.step]; i < ends_[node.step + 1]; ++i) {
            if ((allowed_by(node, watched_[i]) & node.unused) == 0) return false;
        }
        return true;
    }

    std::vector<Crossing> watched_;  // each as seen from one of its blanks, step after step
    std::array<int, 2 * max_points + 1> ends_{};
};

}  // namespace

void add_all_lines(Puzzle<Instance>& puzzle) {
    puzzle.strategy<AllLines>("all-lines",
                              "Reject when any half-filled line has no values left to finish it");
}

}  // namespace coppice::magic_star
