// Keep the interval of every later prefix sum too, and reject a value that leaves one empty.
// Intervals only shrink as more sums are chosen, so an empty one stays empty.
#include <coppice/kernels/sign_matrix/prefix_sums.hpp>

namespace coppice::sign_matrix {
namespace {

class LookAhead {
public:
    // For a known prefix sum, `low` is its value.
    struct Node {
        Sums low;
        Sums high;
        std::int16_t known;
    };
    static constexpr bool node_is_bytes = true;

    explicit LookAhead(const Instance& matrix) : bounds_(matrix) {}

    Node root() const {
        Node node{};
        for (int j = 1; j <= bounds_.n(); ++j) set(node, j, bounds_.allowed(0, 0, j));
        return node;
    }
    bool is_solution(const Node& node) const { return node.known == bounds_.n(); }
    void expand(const Node& node, auto&& child) const {
        Node next = node;
        const int j = ++next.known;
        bounds_.for_each({node.low[j], node.high[j]}, j, [&](int sum) {
            next.low[j] = sum;
            if (j == bounds_.n() || narrow(node, next)) child(next);
        });
    }
    Solution solution(const Node& node) const { return values_of(node.low, bounds_.n()); }

private:
    static void set(Node& node, int j, Interval values) {
        node.low[j] = values.low;
        node.high[j] = values.high;
    }

    // Passes the newest sum's bounds on to the later ones. False if one has no room left.
    [[gnu::noinline]] bool narrow(const Node& parent, Node& node) const {
        const int i = node.known;
        for (int j = i + 1; j <= bounds_.n(); ++j) {
            const Interval values = Differences::within({parent.low[j], parent.high[j]},
                                                        bounds_.allowed(i, node.low[i], j));
            if (values.size() == 0) return false;
            set(node, j, values);
        }
        return true;
    }

    Differences bounds_;
};

}  // namespace

void add_look_ahead(Puzzle<Instance>& puzzle) {
    puzzle.strategy<LookAhead>("look-ahead", "Reject when a later prefix sum has no room left");
}

}  // namespace coppice::sign_matrix
