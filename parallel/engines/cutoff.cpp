// A task for each node down to the chosen depth, and plain recursion below.
#include <coppice/parallel/engines/search_run.hpp>

namespace coppice::detail {
namespace {

// A thread takes its own newest task first. Spawning from the right therefore makes one thread
// visit the tree in the order of `sequential`, so that a lucky order under `any` or `best` is not
// mistaken for a speedup.
void spawn_down_to_cutoff(SearchRun& run, HeldTask held, int depth) {
    while (depth++ < run.options().depth) {
        Unfolded unfolded = run.unfold(std::move(held));
        std::vector<HeldTask>& children = unfolded.tasks;
        if (children.empty()) return;
        if (!unfolded.are_nodes) depth = run.options().depth;
        for (; children.size() > 1; children.pop_back()) {
            run.spawn([&run, child = std::move(children.back()), depth]() mutable {
                spawn_down_to_cutoff(run, std::move(child), depth);
            });
        }
        held = std::move(children.front());
    }
    run.walk_to_end(std::move(held));
}

}  // namespace

void run_cutoff(SearchRun& run, HeldTask root) {
    run.with_pool([&](int) { spawn_down_to_cutoff(run, std::move(root), 0); });
}

}  // namespace coppice::detail
