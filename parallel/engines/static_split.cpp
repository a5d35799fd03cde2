// The nodes at the chosen depth are shared among the threads once, and never moved again.
#include <coppice/parallel/engines/search_run.hpp>

namespace coppice::detail {
namespace {

// The nodes at the chosen depth, from left to right.
std::vector<HeldTask> list_level(SearchRun& run, HeldTask root) {
    std::vector<HeldTask> level;
    std::vector<std::pair<HeldTask, int>> stack;
    stack.emplace_back(std::move(root), 0);
    while (!stack.empty()) {
        auto [held, depth] = std::move(stack.back());
        stack.pop_back();
        if (depth == run.options().depth) {
            level.push_back(std::move(held));
            continue;
        }
        Unfolded below = run.unfold(std::move(held));
        for (; !below.tasks.empty(); below.tasks.pop_back()) {
            stack.emplace_back(std::move(below.tasks.back()),
                               below.are_nodes ? depth + 1 : run.options().depth);
        }
    }
    return level;
}

}  // namespace

// The nodes are dealt in turn, since neighbours tend to be of similar size.
void run_static_split(SearchRun& run, HeldTask root) {
    std::vector<HeldTask> level = list_level(run, std::move(root));
    const auto walk_share = [&](std::size_t thread, std::size_t threads) {
        for (std::size_t i = thread; i < level.size(); i += threads) {
            run.walk_to_end(std::move(level[i]));
        }
    };
    run.with_pool([&](std::size_t threads) {
        for (std::size_t thread = std::min(threads, level.size()); thread-- > 1;) {
            run.spawn([&walk_share, thread, threads] { walk_share(thread, threads); });
        }
        walk_share(0, threads);
    });
}

}  // namespace coppice::detail
