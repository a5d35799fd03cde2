// Counts a tree by masks, a block of nodes at a time.
//
// A recursion on small nodes spends its time on mispredicted branches. This keeps a stack of nodes,
// each with the choices that it has left, and one array for each word of a node. A step makes one
// child of each of the top nodes in a loop with no branch, which the compiler can vectorise with
// the problem's own code in it. Then it keeps the parents and the children that have choices.
#pragma once

#include <coppice/parallel/core/children.hpp>
#include <coppice/parallel/core/goals.hpp>
#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/forms/masks/lanes.hpp>
#include <coppice/parallel/rule.hpp>

namespace coppice::detail {

template <class Node>
inline constexpr bool is_a_few_words = std::is_trivially_copyable_v<Node> &&
                                       sizeof(Node) % 4 == 0 && sizeof(Node) <= 64;

// Merging needs subtrees that end, and blocks mix them up.
template <class P>
concept FitsBlocks = ByMasks<P> && !HasMergeKey<P> && is_a_few_words<typename P::Node>;

template <FitsBlocks P>
class BlockStack {
public:
    using Node = typename P::Node;

    // The most nodes in a step. Full speed needs a multiple of `group`.
    static constexpr std::size_t block = 256;
    static constexpr std::size_t group = 32;

    BlockStack(const P& problem, Tally& tally) : problem_(problem), tally_(tally) {}

    std::size_t size() const { return size_; }
    bool has_room() const { return size_ + block <= capacity; }

    void enter(const Node& node) {
        const bool is_solution = problem_.is_solution(node);
        if (is_solution) take(node);
        stack_.set(size_, node, is_solution && !ExpandsSolutions<P> ? 0 : problem_.choices(node));
        size_ += stack_.choices[size_] != 0;
    }

    // Enters at least one node, and at most `fuel`. Returns how many. It needs a node and room.
    Fuel walk(Fuel fuel, [[maybe_unused]] VectorPath path) {
        if (size_ < group || fuel < Fuel{group}) return walk_few(fuel);
#ifdef COPPICE_AVX2
        if (path == VectorPath::avx2) return walk_avx2(fuel);
#endif
        return walk_portable(fuel);
    }

    // Empties the stack, and hands over the children that were not yet made, the shallowest first.
    void spill(auto&& visit) {
        const std::size_t size = std::exchange(size_, 0);
        for (std::size_t i = 0; i < size; ++i) {
            for_each_child(problem_, stack_.node(i), stack_.choices[i], visit);
        }
    }

private:
    using Mask = MaskOf<P>;
    static constexpr std::size_t word_bytes = alignof(Node) >= 8 ? 8 : 4;
    using Word = std::conditional_t<word_bytes == 8, std::uint64_t, std::uint32_t>;
    static constexpr std::size_t words = sizeof(Node) / word_bytes;
    using Words = std::array<Word, words>;

    // Not a power of two, so that the arrays fall in different sets of the cache.
    static constexpr std::size_t capacity = 32 * block + 80;

    // The loops over words are unrolled early, which lets a node dissolve into registers.
    template <std::size_t Length>
    struct alignas(32) Columns {
        Word word[words][Length];
        Mask choices[Length];

        Node node(std::size_t i) const {
            Words parts;
#pragma GCC unroll 16
            for (std::size_t w = 0; w < words; ++w) parts[w] = word[w][i];
            return std::bit_cast<Node>(parts);
        }
        void set(std::size_t i, const Node& node, Mask its_choices) {
            const auto parts = std::bit_cast<Words>(node);
#pragma GCC unroll 16
            for (std::size_t w = 0; w < words; ++w) word[w][i] = parts[w];
            choices[i] = its_choices;
        }
    };

    void take(const Node& solution) { CountGoal::take(tally_, problem_, solution, nullptr); }

    // `choices` may not be safe on a solution. A branch around it could keep the loop from being
    // vectorised, so a solution's parent is asked in its place.
    Mask choices_of(const Node& child, bool is_solution, const Node& parent) const {
        if constexpr (ExpandsSolutions<P>) return problem_.choices(child);
        auto asked = std::bit_cast<Words>(child);
        const auto safe = std::bit_cast<Words>(parent);
#pragma GCC unroll 16
        for (std::size_t w = 0; w < words; ++w) asked[w] = is_solution ? safe[w] : asked[w];
        return problem_.choices(std::bit_cast<Node>(asked)) & (Mask{is_solution} - 1);
    }

#ifdef COPPICE_AVX2
    [[COPPICE_AVX2, gnu::flatten, gnu::noinline]] Fuel walk_avx2(Fuel fuel) {
        return walk_groups<Avx2Lanes>(fuel);
    }
#endif
    [[gnu::flatten, gnu::noinline]] Fuel walk_portable(Fuel fuel) {
        return walk_groups<PortableLanes>(fuel);
    }
    [[gnu::noinline]] Fuel walk_few(Fuel fuel) {
        return step<PortableLanes, 1>(std::min<std::size_t>(size_, fuel));
    }

    template <class Lanes>
    [[gnu::always_inline]] Fuel walk_groups(Fuel fuel) {
        Fuel left = fuel;
        while (size_ >= group && left >= Fuel{group} && has_room()) {
            left -= step<Lanes, group>(std::min(std::min(size_, block), std::size_t(left)) / group);
        }
        return fuel - left;
    }

    // At -O2, g++ vectorises only a loop of known length, hence the groups.
    template <class Lanes, std::size_t Group>
    [[gnu::always_inline]] Fuel step(std::size_t groups) {
        assume_rules_are_not_counted();
        const std::size_t count = groups * Group;
        const std::size_t first = size_ - count;
        Columns<block> children;
        Mask is_solution[block];
        Mask solutions = 0;
        for (std::size_t start = 0; start < count; start += Group) {
            for (std::size_t lane = 0; lane < Group; ++lane) {
                const std::size_t i = start + lane;
                const Mask choices = stack_.choices[first + i];
                const Node parent = stack_.node(first + i);
                const Node child = problem_.child(parent, choices & -choices);
                const bool solves = problem_.is_solution(child);
                children.set(i, child, choices_of(child, solves, parent));
                solutions += is_solution[i] = solves;
            }
        }
        if constexpr (HasWeight<P>) {
            if (solutions != 0) weigh<Lanes>(children, is_solution, count);
        } else {
            tally_.solutions += solutions;
        }

        std::size_t top = first;
        for (std::size_t i = first; i < first + count; i += Lanes::count) {
            Mask rest[Lanes::count];
            for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
                rest[lane] = stack_.choices[i + lane] & (stack_.choices[i + lane] - 1);
            }
            top = keep<Lanes>(stack_, i, rest, top);
        }
        for (std::size_t i = 0; i < count; i += Lanes::count) {
            top = keep<Lanes>(children, i, children.choices + i, top);
        }
        size_ = top;
        return count;
    }

    // Moves those of the lanes from `i` on that have choices to `top`, and returns the new top.
    template <class Lanes>
    [[gnu::always_inline]] std::size_t keep(const auto& from, std::size_t i, const Mask* choices,
                                            std::size_t top) {
        const unsigned live = Lanes::nonzero(choices);
        Lanes::compact(choices, stack_.choices + top, live);
#pragma GCC unroll 16
        for (std::size_t w = 0; w < words; ++w) {
            Lanes::compact(from.word[w] + i, stack_.word[w] + top, live);
        }
        return top + Lanes::how_many(live);
    }

    // `weight` may be asked only of a solution, so it stays out of the loop that makes children.
    template <class Lanes>
    [[gnu::always_inline]] void weigh(const Columns<block>& nodes, const Mask* is_solution,
                                      std::size_t count) {
        for (std::size_t start = 0; start < count; start += 64) {
            std::uint64_t found = 0;
            for (std::size_t i = start; i < std::min(count, start + 64); i += Lanes::count) {
                found |= std::uint64_t{Lanes::nonzero(is_solution + i)} << (i - start);
            }
            for (; found != 0; found &= found - 1) {
                take(nodes.node(start + std::countr_zero(found)));
            }
        }
    }

    const P& problem_;
    Tally& tally_;
    std::size_t size_ = 0;
    Columns<capacity> stack_;
};

}  // namespace coppice::detail
