// What the two walkers by value need of their search.
#pragma once

#include <coppice/parallel/core/phases.hpp>
#include <coppice/parallel/core/words.hpp>
#include <coppice/parallel/paths/path_search.hpp>
#include <coppice/parallel/problem.hpp>

namespace coppice::detail {

template <class Node>
struct OpenNode {
    Node node;
    int phase = 0;
};

// The phase of a root whose children come from `expand_root`. Any other phase affects only speed.
inline constexpr int special_root = -1;

// In depth-first order, with the next one at the back.
template <class P>
using OpenNodes = std::vector<OpenNode<typename P::Node>>;

// Gives the packed task that holds only that node.
template <class P>
struct PackValue {
    std::string operator()([[maybe_unused]] const typename P::Node& node) const {
        if constexpr (TravelsAsBytes<P>)
            return std::string(bytes_of(OpenNode<typename P::Node>{node}));
        return {};
    }
};

template <Problem P>
class ValueTree : public PathSearch {
public:
    const P& problem;

    // The fastest walker that the search has.
    virtual std::unique_ptr<Task> walker_for(OpenNodes<P> open, Findings& its_findings) = 0;

protected:
    ValueTree(const P& its_problem, Goal goal) : PathSearch(goal), problem(its_problem) {}
};

}  // namespace coppice::detail
