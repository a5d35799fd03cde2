// Gives a search's solutions their types back.
#pragma once

#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/problem.hpp>

namespace coppice::detail {

template <class T>
struct KeptAs final : Kept {
    std::optional<T> value;
};

// The search keeps what `make` makes of a solution's node. A node in place will have changed later.
template <Problem P, std::invocable<const typename P::Node&> Make>
void keep_as(Search& search, Make make) {
    using Holder = KeptAs<std::remove_cvref_t<std::invoke_result_t<Make, const typename P::Node&>>>;
    search.findings.keep = [make](const void* node, std::unique_ptr<Kept>& kept) {
        if (!kept) kept.reset(new Holder);
        static_cast<Holder&>(*kept).value.emplace(
            make(*static_cast<const typename P::Node*>(node)));
    };
}

// For `all`.
template <Problem P, std::invocable<const typename P::Node&> Callback>
void deliver_to(Search& search, Callback callback) {
    search.findings.keep = [callback = std::move(callback)](const void* node,
                                                            std::unique_ptr<Kept>& /*kept*/) {
        callback(*static_cast<const typename P::Node*>(node));
    };
}

// Null if there is none. `T` must be the type that was kept.
template <class T>
T* solution_of(const Search& search) {
    Kept* const kept = search.findings.solution.get();
    return kept == nullptr ? nullptr : std::addressof(*static_cast<KeptAs<T>*>(kept)->value);
}

// What the find_ functions give: the node, or if that cannot be copied, the problem's `solution`.
template <Problem P>
decltype(auto) answer_for(const P& problem, const typename P::Node& node) {
    if constexpr (std::copy_constructible<typename P::Node>) {
        return node;
    } else {
        static_assert(
            requires { problem.solution(node); },
            "this Node cannot be copied, so give the problem a member solution(node) that returns "
            "what to keep of it");
        return problem.solution(node);
    }
}

template <Problem P>
using Answer = std::remove_cvref_t<decltype(answer_for(std::declval<const P&>(),
                                                       std::declval<const typename P::Node&>()))>;

template <Problem P>
void keep_answers(Search& search, const P& problem) {
    keep_as<P>(search, [&problem](const typename P::Node& node) -> decltype(auto) {
        return answer_for(problem, node);
    });
}

}  // namespace coppice::detail
