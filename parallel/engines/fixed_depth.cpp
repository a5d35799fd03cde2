// The two engines that cut the tree at a depth the user chooses.
#include <coppice/parallel/engines/engines.hpp>

#include <utility>

namespace coppice::detail {
namespace {

// Enters the task's one node, and returns a task for each child, from left to right.
std::vector<HeldTask> unfold(SearchRun& run, HeldTask held) {
    std::vector<HeldTask> children;
    if (!run.enter_next_node(held)) return children;
    children.reserve(16);  // enough for most nodes
    children.push_back(std::move(held));
    while (can_split(children.back())) {
        children.push_back(run.split(children.back(), Cut::all_but_next));
    }
    return children;
}

// A thread takes its own newest task first. Spawning from the right therefore makes one thread
// visit the tree in the order of `sequential`, with no luck on `any` or `best` to pass for a gain.
void spawn_down_to_cutoff(SearchRun& run, HeldTask held, int depth) {
    while (depth++ < run.options().depth) {
        std::vector<HeldTask> children = unfold(run, std::move(held));
        if (children.empty()) return;
        for (; children.size() > 1; children.pop_back()) {
            run.spawn([&run, child = std::move(children.back()), depth]() mutable {
                spawn_down_to_cutoff(run, std::move(child), depth);
            });
        }
        held = std::move(children.front());
    }
    run_sequential(run, std::move(held));
}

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
        std::vector<HeldTask> children = unfold(run, std::move(held));
        for (; !children.empty(); children.pop_back()) {
            stack.emplace_back(std::move(children.back()), depth + 1);
        }
    }
    return level;
}

}  // namespace

void run_cutoff(SearchRun& run, HeldTask root) {
    run.with_pool([&](int) { spawn_down_to_cutoff(run, std::move(root), 0); });
}

// The nodes are dealt in turn, like cards, since neighbours tend to be of a size.
void run_static_split(SearchRun& run, HeldTask root) {
    std::vector<HeldTask> level = list_level(run, std::move(root));
    const auto play_hand = [&](std::size_t hand, std::size_t hands) {
        for (std::size_t i = hand; i < level.size(); i += hands) {
            run_sequential(run, std::move(level[i]));
        }
    };
    run.with_pool([&](std::size_t hands) {
        for (std::size_t hand = std::min(hands, level.size()); hand-- > 1;) {
            run.spawn([&play_hand, hand, hands] { play_hand(hand, hands); });
        }
        play_hand(0, hands);
    });
}

}  // namespace coppice::detail
