#include "workloads.hpp"

#include <coppice/base/names.hpp>
#include <coppice/generators/built_in.hpp>
#include <coppice/kernels/uts/tree.hpp>
#include <coppice/parallel/search.hpp>

#include "queens.hpp"

#include <fmt/format.h>

namespace coppice::yardsticks {
namespace {

using namespace std::chrono_literals;

struct Source {
    std::string kernel;
    std::string family;
    Settings settings;
    std::string strategy;

    Workload workload(Goal goal, int index) const {
        std::string name = fmt::format("{} {} {}", kernel, strategy, family);
        for (const auto& [key, value] : settings) name += fmt::format(" {}={}", key, value);
        if (goal == Goal::first) name += fmt::format(" index {}", index);
        const detail::Instance instance = instance_of(kernel, family, settings, index);
        return from_kernel(name, kernel, strategy, instance, goal);
    }
};

struct UtsCopies : uts::Hash {
    int copies;

    Node root() const { return {{}, -1, copies}; }
    void expand(const Node& node, auto&& child) const {
        if (node.depth >= 0) return Hash::expand(node, child);
        for (int i = 0; i < copies; ++i) child(Hash::root());
    }
};

template <bool InPlace>
struct WideRoot {
    static constexpr bool in_place = InPlace;
    using Node = std::uint64_t;

    Node root() const { return 0; }
    bool is_solution(Node leaf) const { return leaf * 0x9e3779b97f4a7c15 >> 62 == 1; }
    void expand(Node node, auto&& child) const {
        for (Node leaf = 1; node == 0 && leaf <= 100'000'000; ++leaf) child(leaf);
    }
};

}  // namespace

const Registry& built_in_kernels() {
    static const Registry registry = [] {
        Registry all;
        add_built_in_puzzles(all);
        return all;
    }();
    return registry;
}

const detail::Kernel& built_in(std::string_view name) {
    return find_named("kernel", name, kernels_of(built_in_kernels()));
}

detail::Instance instance_of(const std::string& kernel, const std::string& family,
                             const Settings& settings, int index) {
    const detail::Family& chosen = find_named("family", family, built_in(kernel).families);
    return generate(chosen, resolve(chosen, settings), 1, index);
}

Workload from_kernel(std::string name, const std::string& kernel, const std::string& strategy,
                     const detail::Instance& instance, Goal goal) {
    const auto prepare = find_strategy(built_in(kernel), strategy, goal).prepare;
    return {std::move(name), [=](const auto& use) { use(prepare(instance, goal, {})->search()); }};
}

Result Workload::run(const Options& options) const {
    detail::Totals totals;
    with_search([&](detail::Search& search) {
        totals = detail::run(search, options, {.counts_wide = true});
    });
    totals.solutions &= UINT64_MAX;
    return detail::narrowed(totals);
}

std::uint64_t Workload::best(const Options& options) const {
    std::uint64_t objective = 0;
    with_search([&](detail::Search& search) {
        detail::run(search, options);
        objective = search.findings.code().value();
    });
    return objective;
}

Workload users_queens(int n) {
    return count_of(fmt::format("a user's queens {}", n), queens_of(n));
}

Workload kernel_queens(int n) {
    Workload workload =
        Source{"queens", "random", {{"n", std::to_string(n)}}, "bitboard"}.workload(Goal::count, 0);
    workload.name = fmt::format("queens {}", n);
    return workload;
}

Workload uts_sample(const std::string& tree) {
    return from_kernel(tree, "uts", "hash", uts::sample_tree(tree), Goal::count);
}

Workload uts_copies(const std::string& tree, int copies) {
    return count_of(tree, UtsCopies{uts::Hash(uts::sample_tree(tree)), copies});
}

std::vector<Workload> wide_roots() {
    return {count_of("10^8 leaves, by value", WideRoot<false>{}),
            count_of("10^8 leaves, in place", WideRoot<true>{})};
}

Workload million_wide() {
    const auto tree = built_in("uts").read("kind = balanced\nb0 = 1000000\ndepth = 20", "the tree");
    return from_kernel("a million wide", "uts", "hash", tree.front(), Goal::count);
}

std::vector<Workload> puzzle_counts() {
    const std::vector<Source> sources = {
        {"magic-star", "planted", {{"points", "11"}, {"clues", "1"}}, "line-order"},
        {"sign-matrix", "planted", {{"n", "14"}, {"range", "12"}}, "intervals"},
        {"quento",
         "planted",
         {{"rows", "7"}, {"columns", "7"}, {"numbers", "11"}},
         "running-total"},
        {"princesses", "uniform", {{"rows", "8"}, {"columns", "9"}, {"size", "14"}}, "growth"}};
    std::vector<Workload> workloads;
    workloads.reserve(sources.size());
    for (const Source& source : sources) workloads.push_back(source.workload(Goal::count, 0));
    return workloads;
}

std::vector<Workload> shallow_counts() {
    const std::vector<Source> sources = {
        {"sign-matrix", "planted", {{"n", "4"}, {"range", "700"}}, "bulk"},
        {"sign-matrix", "planted", {{"n", "3"}, {"range", "700"}}, "intervals"},
        {"sign-matrix", "planted", {{"n", "5"}, {"range", "150"}}, "bulk"},
        {"sign-matrix", "planted", {{"n", "4"}, {"range", "120"}}, "in-place"},
        {"princesses", "uniform", {{"rows", "8"}, {"columns", "8"}, {"size", "5"}}, "subsets"}};
    std::vector<Workload> workloads;
    workloads.reserve(sources.size());
    for (const Source& source : sources) workloads.push_back(source.workload(Goal::count, 0));
    return workloads;
}

std::vector<Workload> solvable_instances() {
    const std::vector<Source> sources = {
        {"queens", "random", {{"n", "32"}, {"placed", "3"}}, "bitboard"},
        {"magic-star", "planted", {{"points", "16"}, {"clues", "6"}}, "candidates"},
        {"sign-matrix", "planted", {{"n", "16"}, {"range", "14"}}, "suffix-sums"},
        {"quento", "planted", {{"rows", "9"}, {"columns", "9"}, {"numbers", "20"}}, "leaf-eval"}};
    std::vector<Workload> workloads;
    for (const Source& source : sources) {
        for (int index = 0, taken = 0; index < 100 && taken < 3; ++index) {
            Workload workload = source.workload(Goal::first, index);
            const auto start = std::chrono::steady_clock::now();
            const Result result = workload.run({.engine = Engine::sequential, .time_limit = 700ms});
            if (result.solutions == 0 || std::chrono::steady_clock::now() - start < 100ms) continue;
            workloads.push_back(std::move(workload));
            ++taken;
        }
    }
    return workloads;
}

}  // namespace coppice::yardsticks
