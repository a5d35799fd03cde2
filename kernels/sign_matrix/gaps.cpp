// Take the different prefix sums in ascending order, and choose the gap from each to the next. The
// signs then hold by themselves, and only the range is left. All that the earlier gaps mean for the
// later ones is how much room they leave, so few states differ and the rest are merged.
#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

#include <map>

namespace coppice::sign_matrix {
namespace {

class Gaps {
public:
    // How far each later sum may lie above the present one, and then zeros.
    using Room = std::array<std::uint16_t, max_n>;

    struct Node {
        Room room;
        int left;  // gaps
    };
    static constexpr bool node_is_bytes = true;

    explicit Gaps(const Instance& matrix) {
        Differences bounds(matrix);
        bounds.close();
        if (bounds.allowed(0, 0, 1).size() == 0) {
            most_.resize(2);  // one gap, with no room
            return;
        }
        std::map<int, int> by_rank;
        for (int j = 0; j <= bounds.n(); ++j) {
            int below = 0;
            for (int i = 0; i <= bounds.n(); ++i) below += bounds.allowed(i, 0, j).low > 0 ? 1 : 0;
            by_rank[below] = j;
        }
        for (auto lower = by_rank.rbegin(); lower != by_rank.rend(); ++lower) {
            std::transform(lower.base(), by_rank.end(), most_.emplace_back().begin(),
                           [&](const auto& higher) {
                               return bounds.allowed(lower->second, 0, higher.second).high;
                           });
        }
    }

    Node root() const { return {most_.back(), static_cast<int>(most_.size()) - 1}; }

    // Each value of the last gap is one solution.
    bool is_solution(const Node& node) const { return node.left <= 1; }
    std::uint64_t weight(const Node& node) const { return node.left == 0 ? 1 : node.room[0]; }

    // Its zeros tell how many gaps are left.
    Room merge_key(const Node& node) const { return node.room; }

    void expand(const Node& node, auto&& child) const {
        Room later{};
        std::copy(node.room.begin() + 1, node.room.end(), later.begin());
        Node next{{}, node.left - 1};
        const Room& most = most_[next.left];
        for (std::uint16_t gap = 1; gap <= node.room[0]; ++gap) {
            for (int i = 0; i < max_n; ++i) {
                next.room[i] = std::min<std::uint16_t>(later[i] - gap, most[i]);
            }
            child(next);
        }
    }

private:
    std::vector<Room> most_;  // by the gaps left: what the range allows, whatever came before
};

}  // namespace

void add_gaps(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Gaps>("gaps",
                          "Choose the gaps between the sorted sums, and merge equal states");
}

}  // namespace coppice::sign_matrix
