// Walks a tree by masks, a block of nodes at a time.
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
#include <coppice/parallel/forms/masks/sieve.hpp>
#include <coppice/parallel/forms/value/tree.hpp>
#include <coppice/parallel/rule.hpp>

namespace coppice::detail {

template <class Node>
inline constexpr bool is_a_few_words = std::is_trivially_copyable_v<Node> &&
                                       sizeof(Node) % 4 == 0 && sizeof(Node) <= 64;

// Merging needs subtrees that end, and blocks mix them up.
template <class P>
concept FitsBlocks = ByMasks<P> && !HasMergeKey<P> && is_a_few_words<typename P::Node>;

template <FitsBlocks P, class Policy>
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
        const bool goes_on =
            (!is_solution || ExpandsSolutions<P>)&&Policy::is_promising(tally_, problem_, node);
        stack_.set(size_, node, goes_on ? problem_.choices(node) : 0);
        size_ += stack_.choices[size_] != 0;
    }

    // Enters at least one node, and at most `fuel`. Returns how many. It needs a node and room,
    // and stops once it has fewer nodes than `fewest`.
    Fuel walk(Fuel fuel, std::size_t fewest, [[maybe_unused]] VectorPath path) {
        if (size_ < group || fuel < Fuel{group}) return walk_few(fuel);
#ifdef COPPICE_AVX2
        if (path == VectorPath::avx2) return walk_avx2(fuel, fewest);
#endif
        return walk_portable(fuel, fewest);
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

        Words words_at(std::size_t i) const {
            Words parts;
#pragma GCC unroll 16
            for (std::size_t w = 0; w < words; ++w) parts[w] = word[w][i];
            return parts;
        }
        Node node(std::size_t i) const { return std::bit_cast<Node>(words_at(i)); }
        void set(std::size_t i, const Node& node, Mask its_choices) {
            const auto parts = std::bit_cast<Words>(node);
#pragma GCC unroll 16
            for (std::size_t w = 0; w < words; ++w) word[w][i] = parts[w];
            choices[i] = its_choices;
        }
    };

    static constexpr bool counts = std::same_as<Policy, CountGoal>;

    void take(const Node& solution) {
        if (counts || !tally_.walked.has_ended())
            Policy::take(tally_, problem_, solution, PackValue<P>());
    }

    // `choices` and `bound` may not be safe on a solution. A branch around them could keep the loop
    // from being vectorised, so a `safe` node from the stack is asked in its place.
    Mask choices_of(const Node& child, bool is_solution, const Words& safe, auto& sieve) const {
        const bool is_leaf = is_solution && !ExpandsSolutions<P>;
        auto words_asked = std::bit_cast<Words>(child);
#pragma GCC unroll 16
        for (std::size_t w = 0; w < words; ++w) words_asked[w] = is_leaf ? safe[w] : words_asked[w];
        const auto asked = std::bit_cast<Node>(words_asked);
        return problem_.choices(asked) & -Mask{sieve.passes(asked, is_leaf)};
    }

#ifdef COPPICE_AVX2
    [[COPPICE_AVX2, gnu::flatten, gnu::noinline]] Fuel walk_avx2(Fuel fuel, std::size_t fewest) {
        return walk_groups<Avx2Lanes>(fuel, fewest);
    }
#endif
    [[gnu::flatten, gnu::noinline]] Fuel walk_portable(Fuel fuel, std::size_t fewest) {
        return walk_groups<PortableLanes>(fuel, fewest);
    }
    [[gnu::noinline]] Fuel walk_few(Fuel fuel) {
        return step<PortableLanes, 1>(std::min<std::size_t>(size_, fuel));
    }

    template <class Lanes>
    [[gnu::always_inline]] Fuel walk_groups(Fuel fuel, std::size_t fewest) {
        Fuel left = fuel;
        do {
            left -= step<Lanes, group>(std::min(std::min(size_, block), std::size_t(left)) / group);
        } while (size_ >= fewest && left >= Fuel{Policy::order_matters ? block : group} &&
                 has_room() && (counts || !tally_.walked.has_ended()));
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
        const Words safe = stack_.words_at(first);
        Sieve<P, Policy> sieve(problem_, tally_);
        for (std::size_t start = 0; start < count; start += Group) {
            for (std::size_t lane = 0; lane < Group; ++lane) {
                const std::size_t i = start + lane;
                const Mask choices = stack_.choices[first + i];
                const Node child = problem_.child(stack_.node(first + i), choices & -choices);
                const bool solves = problem_.is_solution(child);
                children.set(i, child, choices_of(child, solves, safe, sieve));
                solutions += is_solution[i] = solves;
            }
        }
        sieve.report();
        if constexpr (HasWeight<P> || !counts) {
            if (solutions != 0) take_all<Lanes>(children, is_solution, count);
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

    // `weight` and `objective` may be asked only of a solution, so they stay out of the loop that
    // makes children.
    template <class Lanes>
    [[gnu::always_inline]] void take_all(const Columns<block>& nodes, const Mask* is_solution,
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
