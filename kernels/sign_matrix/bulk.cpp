// Count the values of one prefix sum in bulk. With closed bounds there is no dead end in any order
// of the sums. So those that another one fixes are skipped, the one with the most room goes last,
// and each value left in its interval is one solution.
#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

class Bulk {
public:
    struct Node {
        Sums sums;  // by position in the order
        std::int16_t known;
        Interval next;
    };
    static constexpr bool node_is_bytes = true;

    explicit Bulk(const Instance& matrix) : bounds_(matrix) {
        bounds_.close();
        for (int j = 1; j <= bounds_.n(); ++j) {
            const auto fixes = [&](int i) { return bounds_.allowed(i, 0, j).size() == 1; };
            if (std::ranges::none_of(order_, fixes)) order_.push_back(j);
        }
        std::ranges::stable_sort(order_.begin() + 1, order_.end(), {},
                                 [&](int j) { return room_of(j); });
        // When every sum is fixed, P_1 stands in as the last, with its one value.
        if (order_.size() == 1 || bounds_.allowed(0, 0, 1).size() == 0) order_ = {0, 1};
        last_ = std::ssize(order_) - 2;
        for (int j = 1; j < std::ssize(order_); ++j) {
            for (int i = 0; i < j; ++i) rise_[j][i] = bounds_.allowed(order_[i], 0, order_[j]);
        }
    }

    Node root() const { return {.next = rise_[1][0]}; }
    bool is_solution(const Node& node) const { return node.known == last_; }
    std::uint64_t weight(const Node& node) const { return node.next.size(); }

    void expand(const Node& node, auto&& child) const {
        Node next = node;
        const int position = ++next.known;
        const auto& rise = rise_[position + 1];
        Interval room = rise[0];
        for (int i = 1; i < position; ++i) {
            room = Differences::within(room,
                                       {node.sums[i] + rise[i].low, node.sums[i] + rise[i].high});
        }
        const Interval offset = rise[position];
        for (int sum = node.next.low; sum <= node.next.high; ++sum) {
            next.sums[position] = sum;
            next.next = Differences::within(room, {sum + offset.low, sum + offset.high});
            child(next);
        }
    }

private:
    // How freely P_j moves when the others are known, roughly.
    int room_of(int j) const {
        int room = 0;
        for (int i = 0; i <= bounds_.n(); ++i) room += bounds_.allowed(i, 0, j).size();
        return room;
    }

    Differences bounds_;
    std::vector<int> order_ = {0};
    int last_ = 0;

    // By positions in the order: how far a sum may lie above an earlier one.
    std::array<std::array<Interval, max_n + 1>, max_n + 1> rise_;
};

}  // namespace

void add_bulk(Puzzle<Instance>& puzzle) {
    puzzle.strategy<Bulk>("bulk", "Skip fixed sums, and count the freest one's values in bulk");
}

}  // namespace coppice::sign_matrix
