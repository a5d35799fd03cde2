// Seeded trees of many shapes in every form, and what a plain recursion finds in them.
#pragma once

#include <coppice/parallel/options.hpp>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace coppice::test {

inline std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 31)) * 0x9e3779b97f4a7c15 + 1;
    value = (value ^ (value >> 29)) * 0xbf58476d1ce4e5b9;
    return value ^ (value >> 32);
}

struct TreeNode {
    std::uint64_t id;  // with the depth, it decides all that lies below
    int depth;
    int gain;  // the sum of a number from -4 to 4 on each edge from the root
    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm of clang-tidy 14
    auto operator<=>(const TreeNode&) const = default;
};

struct Shape {
    std::uint64_t seed = 0;
    int height = 0;
    int most_children = 0;
    int nodes_per_solution = 1;
    int nodes_per_error = 0;           // 0: `expand` never throws
    std::chrono::microseconds nap{0};  // taken at one node in 16, which lets other threads in

    int trunk = 0;         // levels above all others, where a node has a twig beside its heir
    int extra_leaves = 0;  // of the root
    int states = 0;        // if not 0, a level has only so many different ids
    bool reads_incumbent = false;
    bool remembers = false;  // it expands equal nodes only once
};

// From a single node to a few thousand, bushy or stringy, with solutions common or absent.
inline Shape shape_from(std::uint64_t seed) {
    const int most_children = 2 + static_cast<int>(mix(seed) % 5);
    const int height = static_cast<int>(mix(seed + 1) % 3) + 36 / (most_children + 1);
    return {seed, seed % 16 == 0 ? 1 : height, most_children, 3 << (mix(seed + 2) % 9)};
}

class Memory {
public:
    bool is_new(const TreeNode& node) {
        const std::scoped_lock lock(mutex_);
        return seen_.insert(node).second;
    }

private:
    std::mutex mutex_;
    std::set<TreeNode> seen_;
};

// The contrary one minimises, expands its solutions, and is `noexcept`.
template <bool IsContrary>
struct RandomTree {
    using Node = TreeNode;
    static constexpr bool minimise = IsContrary;
    static constexpr bool expand_solutions = IsContrary;
    static constexpr bool node_is_bytes = true;
    static constexpr std::uint64_t heir = 0;  // the id of every node of the trunk
    static constexpr std::uint64_t twig = 1;  // a leaf's id may be anything that is 1 modulo 1024

    Shape shape;
    std::shared_ptr<Memory> memory = std::make_shared<Memory>();

    Node root() const { return {shape.trunk > 0 ? heir : mix(shape.seed), 0, 0}; }
    bool is_solution(const Node& node) const {
        if (shape.nap.count() > 0 && node.id % 16 == 2) std::this_thread::sleep_for(shape.nap);
        return node.id != heir && mix(node.id + 1) % shape.nodes_per_solution == 0;
    }
    int objective(const Node& node) const { return node.gain; }
    int bound(const Node& node) const {
        return node.gain + (minimise ? -4 : 4) * (shape.trunk + shape.height - node.depth);
    }

    void expand(const Node& node, auto&& child) const noexcept(IsContrary) {
        const std::uint64_t children = children_of(node);
        const std::uint64_t first = child.random(children);
        for (std::uint64_t i = 0; i < children; ++i) {
            const Node next = child_of(node, (first + i) % children);
            if (!shape.reads_incumbent || beats(bound(next), child.incumbent())) child(next);
            // After the first child, where a parked node may lie to its left.
            if constexpr (!IsContrary) throw_if_bad(node);
        }
    }

    static bool beats(int value, std::optional<std::int64_t> best) {
        return !best || (minimise ? value < *best : value > *best);
    }
    void throw_if_bad(const Node& node) const {
        if (shape.nodes_per_error == 0 || node.id == heir) return;
        if (mix(node.id + 3) % shape.nodes_per_error != 0) return;
        throw std::runtime_error("bad node " + std::to_string(node.id));
    }

    std::uint64_t children_of(const Node& node) const {
        if (shape.remembers && !memory->is_new(node)) return 0;
        return branches_of(node) + (node.depth == 0 ? shape.extra_leaves : 0);
    }
    std::uint64_t branches_of(const Node& node) const {
        const int level = node.depth - shape.trunk;
        if (level == shape.height || (node.depth > 0 && node.id % 1024 == twig)) return 0;
        const std::uint64_t most = shape.most_children;
        return level < 0 ? 2 : level < 2 ? most : mix(node.id + 2) % (most + 1);
    }
    Node child_of(const Node& node, std::uint64_t i) const {
        const std::uint64_t edge = mix(mix(shape.seed + node.depth) + node.id + i);
        const int gain = node.gain + static_cast<int>(edge % 9) - 4;
        const bool is_on_trunk = node.depth < shape.trunk;
        // One twig in four comes before the heir.
        if (is_on_trunk && i == (mix(node.depth) % 4 == 0)) return {heir, node.depth + 1, gain};
        if (is_on_trunk || i >= branches_of(node)) return {edge << 10 | twig, node.depth + 1, gain};
        const std::uint64_t state =
            mix(shape.seed + node.depth + (edge % (shape.states | 1) << 32));
        return {shape.states > 0 ? state : edge, node.depth + 1, gain};
    }
};

using PlainTree = RandomTree<false>;
using ContraryTree = RandomTree<true>;

// The same tree by masks, whose bits lie anywhere in the word. It neither throws nor reads the
// incumbent, and only the contrary one can have a wide root.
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
        if (!expand_solutions && is_solution(node)) throw std::logic_error("it has no choices");
        return ((std::uint64_t{1} << tree.children_of(node)) - 1) << node.id % 59;
    }
    Node child(const Node& node, std::uint64_t bit) const {
        return tree.child_of(node, std::countr_zero(bit) - node.id % 59);
    }
};

struct RootedMaskTree : MaskTree<ContraryTree> {
    void expand_root(auto&& child) const noexcept { tree.expand(root(), child); }
};

// The same tree as one state, which holds a pointer into itself and cannot be copied.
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

    template <class Child>
    struct Mover {
        Node& state;
        Child& child;

        void operator()(const TreeNode& node) const {
            const TreeNode parent = std::exchange(*state.at, node);
            child(state);
            *state.at = parent;
        }
        auto incumbent() const { return child.incumbent(); }
        std::uint64_t random(std::uint64_t count) const { return child.random(count); }
    };

    Tree tree;

    Node root() const { return Node(tree.root()); }
    bool is_solution(const Node& state) const { return tree.is_solution(*state.at); }
    int objective(const Node& state) const { return state.at->gain; }
    int bound(const Node& state) const { return tree.bound(*state.at); }
    TreeNode solution(const Node& state) const { return *state.at; }

    template <class Child>
    void expand(Node& state, Child&& child) const noexcept(Tree::minimise) {
        tree.expand(TreeNode(*state.at), Mover<Child>{state, child});
    }
};

// Up to the first error, if there is one.
struct Truth {
    std::uint64_t nodes = 0;
    std::vector<TreeNode> solutions;  // from left to right
    std::optional<std::int64_t> best;
    std::vector<std::uint64_t> nodes_by_depth;
    std::optional<std::string> error;
};

template <class Tree>
struct Recursion {
    const Tree& tree;
    Goal goal;
    Truth truth = {};

    std::optional<std::int64_t> incumbent() const {
        return goal == Goal::best ? truth.best : std::nullopt;
    }
    static std::uint64_t random(std::uint64_t /*count*/) { return 0; }
    bool has_hit() const {
        return (goal == Goal::first || goal == Goal::any) && !truth.solutions.empty();
    }

    void operator()(const TreeNode& node) {
        if (has_hit()) return;
        ++truth.nodes;
        if (std::ssize(truth.nodes_by_depth) == node.depth) truth.nodes_by_depth.push_back(0);
        ++truth.nodes_by_depth[node.depth];
        if (tree.is_solution(node)) {
            truth.solutions.push_back(node);
            if (Tree::beats(node.gain, truth.best)) truth.best = node.gain;
            if (!Tree::expand_solutions) return;
        }
        if (Tree::beats(tree.bound(node), incumbent())) tree.expand(node, *this);
    }
};

template <class Tree>
Truth truth_of(const Tree& given, Goal goal = Goal::count) {
    Tree tree{given.shape};
    tree.shape.nap = {};
    Recursion<Tree> recursion{tree, goal};
    try {
        recursion(tree.root());
    } catch (const std::runtime_error& error) {
        if (!recursion.has_hit()) recursion.truth.error = error.what();
    }
    return recursion.truth;
}

}  // namespace coppice::test
