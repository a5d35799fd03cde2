// A Golomb ruler has no two pairs of marks the same distance apart. We want the shortest.
#pragma once

#include <coppice/bench/registry.hpp>

#include <bitset>
#include <set>
#include <vector>

struct Order {
    int marks = coppice::parameter("marks", 8, 2, 14);
};

constexpr int longest = 127;  // enough for 14 marks

struct Ruler {
    int marks = 1;
    int length = 0;
    std::bitset<longest + 1> behind = 1;  // how far each mark is from the last
    std::bitset<longest + 1> distances;
};

// The least that so many more gaps can add, if none of them is a distance in use.
inline int least_unused(const Ruler& r, int gaps) {
    int sum = 0;
    for (int gap = 1; gaps > 0 && gap <= longest; ++gap) {
        if (r.distances[gap]) continue;
        sum += gap;
        --gaps;
    }
    return sum;
}

struct Rulers {
    using Node = Ruler;
    static constexpr bool minimise = true;

    Order order;
    struct Rules {
        coppice::PruningRule mirror{"mirror", "The middle mark is in the first half"};
        coppice::PruningRule different{"all-different", "The gaps left all differ"};
        coppice::PruningRule unused{"least-unused", "No gap left is a distance in use"};
    } rules{};

    Ruler root() const { return {}; }
    bool is_solution(const Ruler& r) const { return r.marks == order.marks; }
    int objective(const Ruler& r) const { return r.length; }

    void expand(const Ruler& r, auto&& child) const {
        const int gaps = order.marks - r.marks;
        const auto room = [&] { return child.incumbent().value_or(longest + 1) - r.length; };
        const bool is_at_middle = r.marks == (order.marks + 1) / 2;
        if (rules.mirror.cuts([&] { return is_at_middle && r.length >= room(); })) return;
        if (rules.different.cuts([&] { return gaps * (gaps + 1) / 2 >= room(); })) return;
        if (rules.unused.cuts([&] { return least_unused(r, gaps) >= room(); })) return;
        for (int gap = 1; gap < room(); ++gap) {
            const auto fresh = r.behind << gap;
            if ((fresh & r.distances).any()) continue;
            child(Ruler{r.marks + 1, r.length + gap, fresh | Ruler{}.behind, r.distances | fresh});
        }
    }

    std::vector<int> solution(const Ruler& r) const {
        std::vector<int> positions;
        for (int position = 0; position <= r.length; ++position) {
            if (r.behind[r.length - position]) positions.push_back(position);
        }
        return positions;
    }
};

// It shares no code with the search, so that it can catch the search's mistakes.
inline bool is_golomb(const Order& order, const std::vector<int>& positions) {
    std::set<int> distances;
    for (const int left : positions) {
        for (const int right : positions) {
            if (left < right) distances.insert(right - left);
        }
    }
    return std::ssize(positions) == order.marks &&
           std::ssize(distances) == order.marks * (order.marks - 1) / 2;
}
