// `fewest-options`, with states merged as in Knuth's DLX6. What is left of a problem depends only
// on the items that are covered, so two nodes that cover the same have equal subtrees.
#include <coppice/kernels/exact_cover/links.hpp>

#include <bitset>

namespace coppice::exact_cover {
namespace {

// With more than `Items` items, it merges nothing.
template <std::size_t Items>
class Merging {
public:
    static constexpr bool in_place = true;
    using Covered = std::bitset<Items>;

    struct Node {
        Links links;
        int item = links.item_with_fewest_options();
        Covered covered = {};
    };

    explicit Merging(const Instance& instance) : instance_(instance) {
        if (instance.items.size() > Items) return;
        for (const std::vector<int>& option : instance.options) {
            Covered& items = items_of_.emplace_back();
            for (const int item : option) items.set(item);
        }
    }

    Node root() const { return {Links(instance_)}; }
    bool is_solution(const Node& node) const { return node.links.is_solved(); }
    Solution solution(const Node& node) const { return node.links.chosen_options(); }

    // Equal states make the same forced moves, so it is enough to merge them where they branch.
    std::optional<Covered> merge_key(const Node& node) const {
        if (items_of_.empty() || node.links.options_of(node.item) < 2) return std::nullopt;
        return node.covered;
    }

    void expand(Node& node, auto&& child) const {
        const int item = node.item;
        const Covered covered = node.covered;
        node.links.try_options(item, [&] {
            if (!items_of_.empty()) node.covered = covered | items_of_[node.links.last_option()];
            node.item = node.links.item_with_fewest_options();
            child(node);
        });
        node.item = item;
        node.covered = covered;
    }

private:
    const Instance& instance_;
    std::vector<Covered> items_of_;  // each option
};

SearchTree merging_tree(const Instance& instance, const SearchRequest& request) {
    return instance.items.size() <= 256 ? request.tree<Merging<256>>(instance)
                                        : request.tree<Merging<512>>(instance);
}

}  // namespace

void add_merging(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("merging", "As fewest-options, and merge states that cover the same items",
                  detail::all_but_best(), merging_tree)
        .merges();
}

}  // namespace coppice::exact_cover
