// What a walker does around the `expand` of a node that has a key.
//
// A subtree that was walked to its end in one go is stored: under `count` with its solutions, and
// under the other goals only if it has none. `best` stores a node as it enters it, since whoever
// has entered a node will finish it or hand it on. Replays and probes never come here.
#pragma once

#include <coppice/parallel/core/goals.hpp>
#include <coppice/parallel/core/merge_table.hpp>
#include <coppice/parallel/core/search.hpp>

#include <array>
#include <cstring>

namespace coppice::detail {

template <class T>
struct Unwrapped : std::type_identity<T> {};

template <class T>
struct Unwrapped<std::optional<T>> : std::type_identity<T> {};

template <HasMergeKey P>
using KeyOf = typename Unwrapped<std::remove_cvref_t<decltype(std::declval<const P&>().merge_key(
    std::declval<const typename P::Node&>()))>>::type;

template <HasMergeKey P>
inline constexpr std::size_t key_words = (sizeof(KeyOf<P>) + 7) / 8;

// Keys are compared as bytes, so their padding must be cleared or absent.
template <std::size_t Words, class Key>
std::array<std::uint64_t, Words> words_of(Key key) {
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&key);
#else
    static_assert(std::has_unique_object_representations_v<Key>,
                  "with this compiler, a merge_key must hold only integers, with no padding "
                  "between or after them: give its members one size");
#endif
    std::array<std::uint64_t, Words> words{};
    std::memcpy(words.data(), &key, sizeof key);
    return words;
}

// For the constructor of a problem's search.
template <Problem P>
void declare_key_of(Search& search) {
    if constexpr (HasMergeKey<P>) {
        static_assert(
            std::is_trivially_copyable_v<KeyOf<P>> && key_words<P> <= most_key_words,
            "merge_key must return a plain value of up to 64 bytes, such as an integer, a "
            "std::array or a struct of those; or a std::optional of one");
        search.declare_key(key_words<P>);
    }
}

// The higher, the more equal nodes it dominates.
template <Problem P>
std::optional<std::uint64_t> dominance_of(const P& problem, const typename P::Node& node) {
    if constexpr (HasPartialObjective<P>) {
        const std::optional<ObjectiveCode> code = code_of(problem.partial_objective(node));
        if (!code) return std::nullopt;
        return static_cast<std::uint64_t>(oriented(*code, Minimises<P>)) ^ std::uint64_t{1} << 63;
    }
    return 0;
}

// Calls `expand`, unless an equal node has settled this one. `clock` gives a count that rises by
// one with each node entered. Returns whether the walk must end.
template <class Policy, HasMergeKey P>
[[gnu::always_inline]] inline bool merge_or_expand(Tally& tally, const P& problem,
                                                   const typename P::Node& node, auto clock,
                                                   auto expand) {
    MergeTable* const table = tally.findings->table.get();
    const auto given =
        table != nullptr ? std::optional<KeyOf<P>>(problem.merge_key(node)) : std::nullopt;
    if (!given) return expand(), false;
    const auto words = words_of<key_words<P>>(*given);
    const HashedKey<key_words<P>> key(words);

    Count value = 0;
    if constexpr (Policy::has_incumbent) {
        const std::optional<std::uint64_t> dominance = dominance_of(problem, node);
        if (!dominance)
            return tally.refuse_objective("partial_objective", HasRealPartialObjective<P>);
        value = *dominance;
    }
    std::optional<Count> known;
    if (table->rule.cuts([&] { return (known = table->find(tally.hold, key)) >= value; })) {
        return std::same_as<Policy, CountGoal> && tally.add(*known);
    }

    if constexpr (Policy::has_incumbent) table->store(tally.hold, key, value, 0);
    const Count solutions = tally.all_solutions();
    const std::uint64_t nodes = clock();
    const std::uint64_t interruptions = tally.interruptions;
    expand();
    if (tally.interruptions != interruptions) return false;
    if constexpr (!Policy::has_incumbent) value = tally.all_solutions() - solutions;
    if (!std::same_as<Policy, AllGoal> || value == 0)
        table->store(tally.hold, key, value, clock() - nodes);
    return false;
}

}  // namespace coppice::detail
