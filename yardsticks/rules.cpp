#include "rules.hpp"

#include <coppice/parallel/rule.hpp>

namespace coppice::yardsticks {
namespace {

struct WrittenIn {
    WrittenIn(std::string_view /*name*/, std::string_view /*idea*/) {}

    bool cuts(auto&& test) const { return test(); }
    auto keeps(auto choices, auto&& allowed) const { return choices & allowed(); }
};

template <class Rule>
struct ThreeRules {
    Rule first{"first", ""};
    Rule second{"second", ""};
    Rule third{"third", ""};
};

// Counts the Golomb rulers of one length, with the rules of the tutorial.
template <class Rule, bool InPlace>
struct GolombRulers {
    static constexpr bool in_place = InPlace;
    struct Node {
        std::uint64_t behind = 1;  // how far each mark is from the last
        std::uint64_t distances = 1;
        int gaps = 0;  // still to choose
        int room = 0;
    };

    int marks;
    int length;
    ThreeRules<Rule> rules{};

    Node root() const { return {.gaps = marks - 1, .room = length}; }
    bool is_solution(const Node& node) const { return node.gaps == 0; }

    void expand(std::conditional_t<InPlace, Node, const Node>& node, auto&& child) const {
        const Node r = node;
        if (rules.first.cuts([&] { return r.gaps == marks / 2 && 2 * r.room < length; })) return;
        if (rules.second.cuts([&] { return r.gaps * (r.gaps + 1) / 2 > r.room; })) return;
        if (rules.third.cuts([&] { return least_unused(r) > r.room; })) return;
        for (int gap = 1; gap <= r.room; ++gap) {
            const std::uint64_t fresh = r.behind << gap;
            if ((fresh & r.distances) != 0) continue;
            const Node next{fresh | 1, r.distances | fresh, r.gaps - 1, r.room - gap};
            if constexpr (InPlace) {
                child(node = next);
                node = r;
            } else {
                child(next);
            }
        }
    }

    static int least_unused(const Node& node) {
        int sum = 0;
        std::uint64_t unused = ~node.distances;
        for (int gaps = node.gaps; gaps > 0; --gaps, unused &= unused - 1) {
            sum += std::countr_zero(unused);
        }
        return sum;
    }
};

// The hardest case: each test is one instruction, for eight nodes at once.
template <class Rule>
struct QueensByRules {
    struct Node {
        std::uint32_t columns, left, right;
    };

    std::uint32_t board;
    ThreeRules<Rule> rules{};

    Node root() const { return {}; }
    bool is_solution(const Node& n) const { return n.columns == board; }
    std::uint32_t choices(const Node& n) const {
        std::uint32_t free = rules.first.keeps(board, [&] { return ~n.columns; });
        free = rules.second.keeps(free, [&] { return ~n.left; });
        return rules.third.keeps(free, [&] { return ~n.right; });
    }
    Node child(const Node& n, std::uint32_t bit) const {
        return {n.columns | bit, (n.left | bit) << 1, (n.right | bit) >> 1};
    }
};

template <bool InPlace>
WithAndWithoutRules rulers(const std::string& name) {
    return {count_of(name, GolombRulers<PruningRule, InPlace>{10, 55}),
            count_of(name, GolombRulers<WrittenIn, InPlace>{10, 55})};
}

}  // namespace

std::vector<WithAndWithoutRules> searches_with_rules() {
    constexpr std::uint32_t board = (1U << 14) - 1;
    const std::string queens = "queens 14 by rules, on vectors";
    return {rulers<false>("Golomb rulers, by value"),
            rulers<true>("Golomb rulers, in place"),
            {count_of(queens, QueensByRules<PruningRule>{board}),
             count_of(queens, QueensByRules<WrittenIn>{board})}};
}

}  // namespace coppice::yardsticks
