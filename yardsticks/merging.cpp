#include "merging.hpp"

#include "../tests/parallel/dominoes.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace coppice::yardsticks {
namespace {

using test::Dominoes;

WideCount tilings(const Dominoes& board, const Dominoes::Node& node,
                  std::unordered_map<std::uint64_t, WideCount>& known) {
    if (board.is_solution(node)) return 1;
    const std::uint64_t key = board.merge_key(node);
    if (const auto found = known.find(key); found != known.end()) return found->second;
    WideCount count = 0;
    board.expand(node, [&](const Dominoes::Node& next) { count += tilings(board, next, known); });
    return known[key] = count;
}

}  // namespace

Solver merged_dominoes(int side) {
    const Dominoes board{static_cast<std::uint32_t>(side)};
    return {count_of(fmt::format("dominoes {0} x {0}", side), board), [board] {
                std::unordered_map<std::uint64_t, WideCount> known;
                return static_cast<std::uint64_t>(tilings(board, board.root(), known));
            }};
}

Workload merged_dominoes_in_place(int side) {
    return count_of(fmt::format("dominoes {0} x {0}, in place", side),
                    test::DominoesInPlace{{static_cast<std::uint32_t>(side)}});
}

double slowest_sign_matrix(int instances) {
    const detail::Kernel& kernel = built_in("sign-matrix");
    std::chrono::duration<double> slowest{};
    for (const detail::Family& family : kernel.families) {
        for (int index = 0; index < instances; ++index) {
            const Workload count = from_kernel(
                "", kernel.name, default_strategy(kernel, Goal::count).name,
                instance_of(kernel.name, family.name, {{"n", "32"}}, index), Goal::count);
            const auto start = std::chrono::steady_clock::now();
            count.run({});
            slowest =
                std::max<decltype(slowest)>(slowest, std::chrono::steady_clock::now() - start);
        }
    }
    return slowest.count();
}

}  // namespace coppice::yardsticks
