// Small problems that several tests share.
#pragma once

#include <coppice/parallel/search.hpp>
#include <coppice/parallel/traits.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <memory>
#include <thread>
#include <vector>

namespace coppice::test {

inline const std::vector<Engine> local_engines = [] {
    std::vector<Engine> engines;
    for (const EngineTraits& each : all_engines()) {
        if (!each.uses_ranks) engines.push_back(each.engine);
    }
    return engines;
}();

struct Queens {
    std::uint32_t board;
    struct Node {
        std::uint32_t columns, left, right;
    };
    static constexpr bool node_is_bytes = true;

    Node root() const { return {}; }
    bool is_solution(const Node& n) const { return n.columns == board; }
    void expand(const Node& n, auto&& child) const {
        for (auto free = board & ~(n.columns | n.left | n.right); free != 0; free &= free - 1) {
            const auto queen = free & -free;
            child(Node{n.columns | queen, (n.left | queen) << 1, (n.right | queen) >> 1});
        }
    }
};

inline Queens queens(int n) { return {(1U << n) - 1}; }

struct MaskQueens {
    using Node = Queens::Node;
    static constexpr bool node_is_bytes = true;

    std::uint32_t board;

    Node root() const { return {}; }
    bool is_solution(const Node& n) const { return n.columns == board; }
    std::uint32_t choices(const Node& n) const { return board & ~(n.columns | n.left | n.right); }
    Node child(const Node& n, std::uint32_t bit) const {
        return {n.columns | bit, (n.left | bit) << 1, (n.right | bit) >> 1};
    }
};

// A full tree whose leaves are the solutions. `on_enter` is told the depth of each node entered.
struct FullTree {
    using Node = int;
    static constexpr bool node_is_bytes = true;

    int height;
    int children;
    std::function<void(int)> on_enter = {};

    Node root() const { return 0; }
    bool is_solution(Node depth) const {
        if (on_enter) on_enter(depth);
        return depth == height;
    }
    void expand(Node depth, auto&& child) const {
        for (int i = 0; i < children; ++i) child(depth + 1);
    }
};

// On a loaded machine oneTBB can take half a second to bring a thread in. So these naps are long
// until that many threads have napped at once. They order nothing, and so hide no race.
inline std::function<void(int)> naps_awaiting(int threads, std::chrono::microseconds nap) {
    struct Company {
        std::atomic<int> napping = 0;
        std::atomic<bool> has_met = false;
    };
    return [=, company = std::make_shared<Company>()](int /*depth*/) {
        constexpr auto relaxed = std::memory_order_relaxed;
        if (company->napping.fetch_add(1, relaxed) + 1 >= threads) {
            company->has_met.store(true, relaxed);
        }
        const bool has_met = company->has_met.load(relaxed);
        std::this_thread::sleep_for(has_met ? nap : std::chrono::milliseconds(20));
        company->napping.fetch_sub(1, relaxed);
    };
}

inline FullTree endless_tree(std::function<void(int)> on_enter = {}) {
    return {60, 2, std::move(on_enter)};
}

}  // namespace coppice::test
