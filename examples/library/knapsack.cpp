// Branch and bound on a tree by value: the most valuable load that fits a knapsack.
#include <coppice/parallel/search.hpp>

#include <iostream>
#include <vector>

struct Knapsack {
    struct Item {
        int size, value;
    };
    struct Node {
        std::size_t next;
        int room, value;
    };

    std::vector<Item> items;
    int capacity;

    Node root() const { return {0, capacity, 0}; }
    bool is_solution(const Node& node) const { return node.next == items.size(); }
    void expand(const Node& node, auto&& child) const {
        const Item& item = items[node.next];
        if (item.size <= node.room)
            child({node.next + 1, node.room - item.size, node.value + item.value});
        child({node.next + 1, node.room, node.value});
    }

    int objective(const Node& node) const { return node.value; }
    int bound(const Node& node) const {
        int most = node.value;
        for (std::size_t i = node.next; i < items.size(); ++i) most += items[i].value;
        return most;
    }
};

int main() {
    const auto best = coppice::find_best(Knapsack{{{5, 10}, {4, 40}, {6, 30}, {3, 50}}, 10});
    std::cout << *best.objective << '\n';  // 90
}
