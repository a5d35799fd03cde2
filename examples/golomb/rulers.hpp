// A Golomb ruler has no two pairs of marks the same distance apart. We want the shortest.
#pragma once

#include <bitset>
#include <set>
#include <vector>

struct Order {
    int marks;
};

constexpr int longest = 127;  // enough for 14 marks

struct Ruler {
    int marks = 1;
    int length = 0;
    std::bitset<longest + 1> behind = 1;  // how far each mark is from the last
    std::bitset<longest + 1> distances;
};

// `Rest` gives the least length that the missing marks must add.
template <int Rest(const Ruler&, int missing)>
struct Rulers {
    using Node = Ruler;
    static constexpr bool minimise = true;

    Order order;

    Ruler root() const { return {}; }
    bool is_solution(const Ruler& r) const { return r.marks == order.marks; }
    int objective(const Ruler& r) const { return r.length; }
    int bound(const Ruler& r) const { return r.length + Rest(r, order.marks - r.marks); }

    void expand(const Ruler& r, auto&& child) const {
        for (int gap = 1; r.length + gap < child.incumbent().value_or(longest + 1); ++gap) {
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

inline int one_each(const Ruler& /*r*/, int missing) { return missing; }

inline int all_different(const Ruler& /*r*/, int missing) { return missing * (missing + 1) / 2; }

inline int least_unused(const Ruler& r, int missing) {
    int sum = 0;
    for (int gap = 1; missing > 0 && gap <= longest; ++gap) {
        if (r.distances[gap]) continue;
        sum += gap;
        --missing;
    }
    return sum;
}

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
