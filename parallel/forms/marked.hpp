// The problem that LimitedDiscrepancy and Restarts really search: the user's, with a mark on each
// node. The mark is the path's discrepancies for the first, and a hash of the path for the second.
#pragma once

#include <coppice/parallel/core/children.hpp>
#include <coppice/parallel/core/merging.hpp>

namespace coppice::detail {

template <class Inner>
struct MarkedValue {
    Inner inner;
    std::uint64_t mark = 0;
    bool is_root = false;
};

// In place, only the root has a state of its own.
template <class Inner>
struct MarkedState {
    Inner& inner;
    std::uint64_t mark = 0;
    std::unique_ptr<Inner> own = nullptr;
};

template <Problem P>
class Marked {
    using Inner = typename P::Node;
    static constexpr bool restarts = Follows<P, Schedule::restarts>;

public:
    using Node = std::conditional_t<InPlace<P>, MarkedState<Inner>, MarkedValue<Inner>>;
    static constexpr bool in_place = InPlace<P>;
    static constexpr bool minimise = Minimises<P>;
    static constexpr bool expand_solutions = ExpandsSolutions<P>;
    static constexpr bool node_is_bytes = TravelsAsBytes<P> && !InPlace<P>;

    Marked(const P& problem, Horizon& horizon) : problem_(problem), horizon_(horizon) {}

    Node root() const {
        if constexpr (InPlace<P>) {
            auto* const own = new Inner(problem_.root());
            return {*own, 0, std::unique_ptr<Inner>(own)};
        } else {
            return {problem_.root(), 0, true};
        }
    }

    void expand(std::conditional_t<InPlace<P>, Node, const Node>& node, auto&& child) const
        noexcept(!CanThrowThroughExpand<P>) {
        Parent parent{node.mark};
        Child<std::remove_reference_t<decltype(child)>> marking{child, horizon_, parent};
        if constexpr (HasExpandRoot<P>) {
            if (node.is_root) return void(problem_.expand_root(marking));
        }
        if constexpr (ByMasks<P> && restarts) {
            for (MaskOf<P> left = problem_.choices(node.inner); left != 0;) {
                MaskOf<P> from = left;
                for (int skips = marking.random(std::popcount(left)); skips > 0; --skips) {
                    from &= from - 1;
                }
                left ^= from & -from;
                marking(problem_.child(node.inner, from & -from));
            }
        } else {
            expand_node(problem_, node.inner, marking);
        }
    }

    static const Inner& users_node(const Node& node) { return node.inner; }

    bool is_solution(const Node& node) const { return problem_.is_solution(users_node(node)); }
    auto objective(const Node& node) const requires HasObjective<P> {
        return problem_.objective(users_node(node));
    }
    auto bound(const Node& node) const requires HasBound<P> {
        return problem_.bound(users_node(node));
    }
    auto partial_objective(const Node& node) const requires HasPartialObjective<P> {
        return problem_.partial_objective(users_node(node));
    }

    // With fewer discrepancies left, an equal state has a smaller subtree.
    auto merge_key(const Node& node) const requires HasMergeKey<P> {
        constexpr std::size_t words = key_words<P> + (restarts ? 0 : 1);
        static_assert(restarts || words <= most_key_words,
                      "under LimitedDiscrepancy, a merge_key may have up to 56 bytes");
        std::optional<std::array<std::uint64_t, words>> key;
        if constexpr (HasExpandRoot<P>) {
            if (node.is_root) return key;
        }
        if (const std::optional<KeyOf<P>> own = problem_.merge_key(users_node(node))) {
            key = words_of<words>(*own);
            if constexpr (!restarts) key->back() = node.mark;
        }
        return key;
    }

private:
    // One call of `expand`, which may copy its `child`.
    struct Parent {
        std::uint64_t mark;
        std::uint64_t children = 0;
        std::uint64_t draws = 0;
    };

    template <class Outer>
    struct Child {
        Outer& outer;
        Horizon& horizon;
        Parent& parent;

        void operator()(NodeToExpand<P>& inner) const {
            const std::uint64_t number = parent.children++;
            const std::uint64_t mark =
                restarts ? scrambled(parent.mark + number) : parent.mark + (number > 0 ? 1 : 0);
            if (!restarts && !horizon.admits(-static_cast<Score>(mark))) return;
            Node node{inner, mark};
            outer(node);
        }
        auto incumbent() const { return outer.incumbent(); }

        template <std::integral Integer>
        Integer random(Integer count) const {
            if (!restarts || count < 1) return 0;
            const std::uint64_t word =
                scrambled(scrambled(parent.mark ^ horizon.stage.salt) + parent.draws++);
            return static_cast<Integer>(Count{word} * static_cast<std::uint64_t>(count) >> 64);
        }
    };

    const P& problem_;
    Horizon& horizon_;
};

}  // namespace coppice::detail
