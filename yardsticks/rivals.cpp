#include "rivals.hpp"

#include <coppice/kernels/uts/tree.hpp>

#include "queens.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>

namespace coppice::yardsticks {
namespace {

std::uint64_t count_queens(std::uint32_t board, std::uint32_t columns, std::uint32_t left,
                           std::uint32_t right) {
    if (columns == board) return 1;
    std::uint64_t count = 0;
    for (auto free = board & ~(columns | left | right); free != 0; free &= free - 1) {
        const auto queen = free & -free;
        count += count_queens(board, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
}

std::uint64_t count_leaves(const uts::Tree& tree, const uts::Node& node) {
    if (node.children == 0) return 1;
    std::uint64_t count = 0;
    for (int i = 0; i < node.children; ++i) count += count_leaves(tree, tree.child(node, i));
    return count;
}

struct QueensByHand : Queens {
    std::uint64_t recurse(const Node& node) const {
        return count_queens(board, node.columns, node.left, node.right);
    }
};

struct UtsByHand : uts::Hash {
    uts::Tree tree;

    explicit UtsByHand(const uts::Instance& instance) : Hash(instance), tree(instance) {}
    std::uint64_t recurse(const Node& node) const { return count_leaves(tree, node); }
};

// Neither rival spends a task on a solution, which spares it four in five of UTS's nodes.
template <class Tree>
std::uint64_t with_tbb(const Tree& tree, const typename Tree::Node& node, int cutoff) {
    if (cutoff == 0) return tree.recurse(node);
    std::uint64_t leaves = 0;
    std::atomic<std::uint64_t> below = 0;
    tbb::task_group group;
    tree.expand(node, [&](const typename Tree::Node& child) {
        if (tree.is_solution(child)) {
            ++leaves;
        } else {
            group.run([&, child] {
                below.fetch_add(with_tbb(tree, child, cutoff - 1), std::memory_order_relaxed);
            });
        }
    });
    group.wait();
    return leaves + below;
}

#ifdef _OPENMP
template <class Tree>
std::uint64_t with_openmp(const Tree& tree, const typename Tree::Node& node, int cutoff);

template <class Tree>
void spawn_openmp(const Tree* tree, typename Tree::Node node, int cutoff,
                  std::atomic<std::uint64_t>* sum) {
#pragma omp task firstprivate(tree, node, cutoff, sum)
    sum->fetch_add(with_openmp(*tree, node, cutoff), std::memory_order_relaxed);
}

template <class Tree>
std::uint64_t with_openmp(const Tree& tree, const typename Tree::Node& node, int cutoff) {
    if (cutoff == 0) return tree.recurse(node);
    std::uint64_t leaves = 0;
    std::atomic<std::uint64_t> below = 0;
    tree.expand(node, [&](const typename Tree::Node& child) {
        if (tree.is_solution(child)) {
            ++leaves;
        } else {
            spawn_openmp(&tree, child, cutoff - 1, &below);
        }
    });
#pragma omp taskwait
    return leaves + below;
}

template <class Tree>
std::uint64_t in_openmp_team(const Tree& tree, int cutoff) {
    std::uint64_t count = 0;
#pragma omp parallel num_threads(threads)
#pragma omp single
    count = with_openmp(tree, tree.root(), cutoff);
    return count;
}
#endif

template <class Tree>
Rivals rivals_on(const Tree& tree, std::vector<int> cutoffs) {
    Rivals rivals{[tree] { return tree.recurse(tree.root()); }, {}, std::move(cutoffs)};
    const auto arena = std::make_shared<tbb::task_arena>(threads);
    const auto in_arena = [tree, arena](int cutoff) {
        return arena->execute([&] { return with_tbb(tree, tree.root(), cutoff); });
    };
    rivals.with_tasks.push_back({"oneTBB", in_arena});
#ifdef _OPENMP
    rivals.with_tasks.push_back(
        {"OpenMP", [tree](int cutoff) { return in_openmp_team(tree, cutoff); }});
#endif
    return rivals;
}

}  // namespace

Rivals queens_rivals(int n) { return rivals_on(QueensByHand{queens_of(n)}, {1, 2, 3, 4, 5}); }

Rivals uts_rivals(const std::string& tree) {
    const uts::Instance instance = uts::sample_tree(tree);
    if (instance.kind == uts::Kind::binomial) {
        return rivals_on(UtsByHand(instance), {8, 64, 256, 512, 768, 1024, 1400});
    }
    return rivals_on(UtsByHand(instance), {2, 3, 4, 5, 6, 7});
}

}  // namespace coppice::yardsticks
