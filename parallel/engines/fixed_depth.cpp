// The two engines that cut the tree at a depth the user chooses.
#include <coppice/parallel/engines/engines.hpp>

#include <utility>

namespace coppice::detail {
namespace {

// Enters the job's one node, and returns a job for each child, from left to right.
std::vector<Job> unfold(Campaign& campaign, Job job) {
    std::vector<Job> children;
    if (!campaign.enter_next_node(job)) return children;
    children.reserve(job.task->open_nodes());
    children.push_back(std::move(job));
    while (can_split(children.back())) {
        children.push_back(campaign.split(children.back(), Cut::all_but_next));
    }
    return children;
}

// A thread takes its own newest task first. Spawning from the right therefore makes one thread
// visit the tree in the order of `sequential`, with no luck on `any` or `best` to pass for a gain.
void spawn_down_to_cutoff(Campaign& campaign, Job job, int depth) {
    while (depth++ < campaign.options().depth) {
        std::vector<Job> children = unfold(campaign, std::move(job));
        if (children.empty()) return;
        for (; children.size() > 1; children.pop_back()) {
            campaign.spawn([&campaign, child = std::move(children.back()), depth]() mutable {
                spawn_down_to_cutoff(campaign, std::move(child), depth);
            });
        }
        job = std::move(children.front());
    }
    run_sequential(campaign, std::move(job));
}

// The nodes at the chosen depth, from left to right.
std::vector<Job> list_level(Campaign& campaign, Job root) {
    std::vector<Job> level;
    std::vector<std::pair<Job, int>> stack;
    stack.emplace_back(std::move(root), 0);
    while (!stack.empty()) {
        auto [job, depth] = std::move(stack.back());
        stack.pop_back();
        if (depth == campaign.options().depth) {
            level.push_back(std::move(job));
            continue;
        }
        std::vector<Job> children = unfold(campaign, std::move(job));
        for (; !children.empty(); children.pop_back()) {
            stack.emplace_back(std::move(children.back()), depth + 1);
        }
    }
    return level;
}

}  // namespace

void run_cutoff(Campaign& campaign, Job root) {
    campaign.with_crew([&](int) { spawn_down_to_cutoff(campaign, std::move(root), 0); });
}

// The nodes are dealt in turn, like cards, since neighbours tend to be of a size.
void run_static_split(Campaign& campaign, Job root) {
    std::vector<Job> level = list_level(campaign, std::move(root));
    const auto play_hand = [&](std::size_t hand, std::size_t hands) {
        for (std::size_t i = hand; i < level.size(); i += hands) {
            run_sequential(campaign, std::move(level[i]));
        }
    };
    campaign.with_crew([&](std::size_t hands) {
        for (std::size_t hand = std::min(hands, level.size()); hand-- > 1;) {
            campaign.spawn([&play_hand, hand, hands] { play_hand(hand, hands); });
        }
        play_hand(0, hands);
    });
}

}  // namespace coppice::detail
