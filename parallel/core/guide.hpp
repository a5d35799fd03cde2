// The one way to look at a tree: a depth-first walk that asks a guide about each node. Estimates,
// forecasts, profiles and the test for memory differ only in their guides.
#pragma once

#include <coppice/parallel/core/findings.hpp>
#include <coppice/parallel/core/path.hpp>

namespace coppice::detail {

// Where a guided walk is. It is valid until the walk ends.
class Spot {
public:
    // How many nodes the walk is within. It is 0 as it meets one of the task's open nodes.
    virtual std::size_t depth() const = 0;

    // In a task of paths: what is left at this moment. Its next node is the one that was just met.
    virtual Path rest() const = 0;

protected:
    ~Spot() = default;
};

enum class Turn {
    skip,
    peek,   // at the node and its children, without telling the goal of a solution
    enter,  // it, as a search does
    stop,
};

class Guide {
public:
    virtual Turn meet(const Spot& spot) = 0;

    // For a solution that it peeks at: its weight, its objective, or 1.
    virtual void see_solution(const Spot& /*spot*/, std::uint64_t /*worth*/) {}

    // What prunes the walk, if not the search's own.
    const Incumbent* incumbent = nullptr;

    Count solutions = 0;   // that the walk has counted so far
    bool has_hit = false;  // a solution that it entered has ended the walk

protected:
    ~Guide() = default;
};

// Peeks at a task's next node, and at no other.
struct Glance final : Guide {
    bool has_peeked = false;
    bool has_seen_solution = false;

    Turn meet(const Spot& /*spot*/) override {
        return std::exchange(has_peeked, true) ? Turn::stop : Turn::peek;
    }
    void see_solution(const Spot& /*spot*/, std::uint64_t /*worth*/) override {
        has_seen_solution = true;
    }
};

}  // namespace coppice::detail
