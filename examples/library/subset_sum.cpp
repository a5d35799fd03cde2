// Most of the builder of kernels: two strategies, a verifier, and a family with every kind of
// parameter. The task is to pick items whose sizes add up to a target.
#include <coppice/cli/run_cli.hpp>

#include <algorithm>

using namespace coppice;

struct Items {
    std::vector<int> sizes;
    int target = 0;
};

// Leaves out or takes each item in turn.
struct Subsets {
    struct Node {
        std::size_t next;
        int sum;
        unsigned taken;
    };

    Items items;
    bool prunes = false;

    Node root() const { return {}; }
    bool is_solution(const Node& n) const {
        return n.next == items.sizes.size() && n.sum == items.target;
    }
    void expand(const Node& n, auto&& child) const {
        if (n.next == items.sizes.size() || (prunes && n.sum > items.target)) return;
        child({n.next + 1, n.sum, n.taken});
        child({n.next + 1, n.sum + items.sizes[n.next], n.taken | 1U << n.next});
    }
    Solution solution(const Node& n) const {
        Solution taken;
        for (std::size_t i = 0; i < n.next; ++i) taken.push_back(n.taken >> i & 1);
        return taken;
    }
};

// The pruning is sound only if no size is negative.
SearchTree prune_if_sound(const Items& items, const SearchRequest& request) {
    return request.tree<Subsets>(items, std::ranges::min(items.sizes) >= 0);
}

Items planted(const Parameters& given, Random& random) {
    Items items;
    for (int i = 0; i < given.integer("items"); ++i) {
        items.sizes.push_back(random.between(given.text("signs") == "both" ? -99 : 1, 99));
        if (random.chance(given.real("share"))) items.target += items.sizes.back();
    }
    return items;
}

std::optional<std::string> verify(const Items& items, Goal, const Solution& taken) {
    if (taken.size() != items.sizes.size()) return "there is not one value for each item";
    int sum = 0;
    for (std::size_t i = 0; i < taken.size(); ++i) sum += taken[i] != 0 ? items.sizes[i] : 0;
    if (sum != items.target) return "the sum is " + std::to_string(sum);
    return std::nullopt;
}

int main(int argc, char** argv) {
    Registry registry;
    registry.add<Items>("subset-sum", "Pick items that add up to a target", Goal::first)
        .strategy<Subsets>("plain", "Try every subset")
        .strategy("pruned", "Stop above the target", {Goal::count, Goal::first}, prune_if_sound)
        .default_strategy("plain")
        .same_first()
        .verifier(verify)
        .family(
            {.name = "planted",
             .summary = "The target is the sum of a random subset",
             .parameters = {IntegerParameter{"items", 12, 1, 32, "how many there are"},
                            RealParameter{"share", 0.5, 0, 1, "the chance of being in the subset"},
                            ChoiceParameter{"signs", "plus", {"plus", "both"}, "of the sizes"}},
             .generate = planted,
             .solvable = true});
    return run_cli(argc, argv, registry);
}
