// Seeded trees of many shapes, and what a plain recursion finds in them.
#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace coppice::test {

inline std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 31)) * 0x9e3779b97f4a7c15 + 1;
    value = (value ^ (value >> 29)) * 0xbf58476d1ce4e5b9;
    return value ^ (value >> 32);
}

struct TreeNode {
    std::uint64_t id;
    int depth;
    int gain;  // the sum of a number from -4 to 4 on each edge from the root
    bool operator==(const TreeNode&) const = default;
    bool operator<(const TreeNode& other) const { return id < other.id; }
};

struct Shape {
    std::uint64_t seed = 0;
    int height = 0;
    int most_children = 0;
    int nodes_per_solution = 1;
    int nodes_per_error = 0;           // 0: `expand` never throws
    std::chrono::microseconds nap{0};  // taken at one node in 16, which lets other threads in
};

// From a single node to a few thousand, bushy or stringy, with solutions common or absent.
inline Shape shape_from(std::uint64_t seed) {
    const int most_children = 2 + static_cast<int>(mix(seed) % 5);
    const int height = static_cast<int>(mix(seed + 1) % 3) + 36 / (most_children + 1);
    return {seed, seed % 16 == 0 ? 1 : height, most_children, 3 << (mix(seed + 2) % 9)};
}

template <bool Minimise, bool ExpandSolutions>
struct RandomTree {
    using Node = TreeNode;
    static constexpr bool minimise = Minimise;
    static constexpr bool expand_solutions = ExpandSolutions;
    static constexpr bool node_is_bytes = true;

    Shape shape;

    Node root() const { return {mix(shape.seed), 0, 0}; }
    bool is_solution(const Node& node) const {
        if (shape.nap.count() > 0 && node.id % 16 == 0) std::this_thread::sleep_for(shape.nap);
        return mix(node.id + 1) % shape.nodes_per_solution == 0;
    }
    int objective(const Node& node) const { return node.gain; }
    int bound(const Node& node) const {
        return node.gain + (minimise ? -4 : 4) * (shape.height - node.depth);
    }

    // An error comes after the first child, where a parked node may lie to its left.
    void expand(const Node& node, auto&& child) const {
        for (std::uint64_t i = 0; i < children_of(node); ++i) {
            child(child_of(node, i));
            if (shape.nodes_per_error > 0 && mix(node.id + 3) % shape.nodes_per_error == 0) {
                throw std::runtime_error("bad node " + std::to_string(node.id));
            }
        }
    }

    std::uint64_t children_of(const Node& node) const {
        if (node.depth == shape.height) return 0;
        const std::uint64_t most = shape.most_children;
        return node.depth < 2 ? most : mix(node.id + 2) % (most + 1);
    }
    static Node child_of(const Node& node, std::uint64_t i) {
        const std::uint64_t id = mix(node.id + 4 + i);
        return {id, node.depth + 1, node.gain + static_cast<int>(id % 9) - 4};
    }
};

// The same tree by masks, whose bits lie anywhere in the word. It never throws.
template <class Tree>
struct MaskTree {
    using Node = TreeNode;
    static constexpr bool minimise = Tree::minimise;
    static constexpr bool expand_solutions = Tree::expand_solutions;
    static constexpr bool node_is_bytes = true;

    Tree tree;

    Node root() const { return tree.root(); }
    bool is_solution(const Node& node) const { return tree.is_solution(node); }
    int objective(const Node& node) const { return node.gain; }
    int bound(const Node& node) const { return tree.bound(node); }

    std::uint64_t choices(const Node& node) const {
        return ((std::uint64_t{1} << tree.children_of(node)) - 1) << node.id % 59;
    }
    Node child(const Node& node, std::uint64_t bit) const {
        return tree.child_of(node, std::countr_zero(bit) - node.id % 59);
    }
};

// The same tree as one state, which holds a pointer into itself and cannot be copied. It skips
// children by the incumbent, so a child's number depends on what has been found.
template <class Tree>
struct InPlaceTree {
    static constexpr bool in_place = true;
    static constexpr bool minimise = Tree::minimise;
    static constexpr bool expand_solutions = Tree::expand_solutions;

    struct Node {
        explicit Node(TreeNode start) : storage(start) {}
        Node(const Node&) = delete;

        TreeNode storage;
        TreeNode* at = &storage;
    };

    Tree tree;

    Node root() const { return Node(tree.root()); }
    bool is_solution(const Node& state) const { return tree.is_solution(*state.at); }
    int objective(const Node& state) const { return state.at->gain; }
    TreeNode solution(const Node& state) const { return *state.at; }

    void expand(Node& state, auto&& child) const {
        const TreeNode parent = *state.at;
        tree.expand(parent, [&](const TreeNode& node) {
            const std::optional<std::int64_t> best = child.incumbent();
            if (best && (minimise ? tree.bound(node) >= *best : tree.bound(node) <= *best)) return;
            *state.at = node;
            child(state);
            *state.at = parent;
        });
    }
};

// Up to the first error, if there is one.
struct Truth {
    std::uint64_t nodes = 0;
    std::uint64_t nodes_to_first = 0;
    std::vector<TreeNode> solutions;  // from left to right
    std::optional<int> best;
    std::vector<std::uint64_t> nodes_by_depth;
    std::optional<std::string> error;
};

template <class Tree>
void recurse(const Tree& tree, const TreeNode& node, Truth& truth) {
    ++truth.nodes;
    if (truth.solutions.empty()) ++truth.nodes_to_first;
    truth.nodes_by_depth.resize(std::max<std::size_t>(truth.nodes_by_depth.size(), node.depth + 1));
    ++truth.nodes_by_depth[node.depth];
    if (tree.is_solution(node)) {
        truth.solutions.push_back(node);
        const int best = truth.best.value_or(node.gain);
        truth.best = Tree::minimise ? std::min(best, node.gain) : std::max(best, node.gain);
        if (!Tree::expand_solutions) return;
    }
    tree.expand(node, [&](const TreeNode& child) { recurse(tree, child, truth); });
}

template <class Tree>
Truth truth_of(Tree tree) {
    tree.shape.nap = {};
    Truth truth;
    try {
        recurse(tree, tree.root(), truth);
    } catch (const std::runtime_error& error) {
        truth.error = error.what();
    }
    return truth;
}

using PlainTree = RandomTree<false, false>;

}  // namespace coppice::test
