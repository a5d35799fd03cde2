#include <coppice/parallel/analysis/depths.hpp>
#include <coppice/parallel/runtime/limits.hpp>

namespace coppice::detail {

// One node is entered at a time, and the change in the open nodes tells how many children it had.
Depths count_depths(Search& search, const Options& options) {
    Depths depths;
    SearchLimits limits(options);
    const std::unique_ptr<Task> task = search.start();
    std::vector<std::size_t> open_at = {1};  // by depth, along the current path
    for (Step step = Step::paused; step == Step::paused;) {
        if (limits.allow(1) == 0) {
            depths.complete = false;
            break;
        }
        while (open_at.back() == 0) open_at.pop_back();
        --open_at.back();
        if (depths.nodes.size() < open_at.size()) depths.nodes.push_back(0);
        ++depths.nodes[open_at.size() - 1];

        const std::size_t others = task->open_nodes() - 1;
        step = advance_by(*task, 1);
        limits.spend(1);
        open_at.push_back(task->open_nodes() - others);
    }
    return depths;
}

}  // namespace coppice::detail
