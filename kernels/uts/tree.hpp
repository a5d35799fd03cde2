// The rules of the Unbalanced Tree Search benchmark, version 2.1 (Olivier et al., LCPC 2006).
// The kernel and the yardsticks share them, and so run the very same hashing code.
#pragma once

#include <coppice/kernels/uts/instance.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::uts {

// SHA-1's five output words.
using State = std::array<std::uint32_t, 5>;

struct Node {
    State state;
    int depth;
    int children;
};

class Tree {
public:
    explicit Tree(const Instance& instance);

    Node root() const;
    Node child(const Node& parent, int index) const;  // the index is below parent.children

private:
    int count_children(const State& state, int depth) const;
    double mean_at(int depth) const;
    double divisor_at(int depth) const;

    Instance rules_;
    std::array<double, 96> divisors_{};  // of the geometric rule, for the depths most nodes have
};

// The tree as a search problem, whose solutions are the leaves.
class Hash {
public:
    using Node = uts::Node;
    static constexpr bool node_is_bytes = true;

    explicit Hash(const Instance& instance) : tree_(instance) {}

    Node root() const { return tree_.root(); }
    bool is_solution(const Node& node) const { return node.children == 0; }
    void expand(const Node& node, auto&& child) const {
        for (int index = 0; index < node.children; ++index) child(tree_.child(node, index));
    }
    std::vector<int> solution(const Node& node) const;

private:
    Tree tree_;
};

// The benchmark's published trees, such as "T3". An unknown name throws UserError.
Instance sample_tree(std::string_view name);
std::vector<std::string> sample_names();

}  // namespace coppice::uts
