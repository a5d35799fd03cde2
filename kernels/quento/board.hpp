// A Quento board as a graph. A step crosses an operator to a digit, or starts a path on a digit.
#pragma once

#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/quento/instance.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace coppice::quento {

inline constexpr int max_digits = max_cells / 2;

// Cells 2i and 2i + 1 are never of one kind, so bit i can stand for either in its own mask.
struct Cells {
    std::uint64_t digits;
    std::uint64_t operators;

    bool meets(const Cells& other) const {
        return ((digits & other.digits) | (operators & other.operators)) != 0;
    }
    Cells with(const Cells& other) const {
        return {digits | other.digits, operators | other.operators};
    }
};

// Positions in Board::steps, the last excluded.
struct Steps {
    std::uint16_t begin;
    std::uint16_t end;
};

struct Step {
    Cells cells;  // that it uses up
    Steps onward;
    int gain;
    std::int16_t from;  // these three are cells; a start has only `to`, and -1 for the others
    std::int16_t via;
    std::int16_t to;
};

// The steps taken, the last one first.
using Path = std::array<std::uint16_t, max_digits>;

struct Board {
    explicit Board(const Instance& instance);

    // Visits the node one step longer, and that step, for each free step that passes the test.
    template <class Node>
    void extend(const Node& node, auto&& passes, auto&& visit) const {
        if (node.left == 0) return;
        Node next = node;
        --next.left;
        for (int index = node.onward.begin; index < node.onward.end; ++index) {
            const Step& step = steps[index];
            if (node.used.meets(step.cells) || !passes(index)) continue;
            next.used = node.used.with(step.cells);
            next.onward = step.onward;
            visit(next, index);
        }
    }

    Solution cells_of(const Path& path) const;

    int target;               // if no path could reach the instance's, a smaller one that none can
    int numbers;              // at most max_digits
    std::vector<Step> steps;  // those from one digit are together, in the order of their cells
    Steps starts;             // none if the board has too few digits
};

// `count` needs no path, and `best` has no target.
enum class Mode { count, list, best };

template <template <Mode> class P>
SearchTree choose_tree(const Instance& instance, const SearchRequest& request) {
    switch (request.goal()) {
        case Goal::count: return request.tree<P<Mode::count>, Goal::count>(instance);
        case Goal::best: return request.tree<P<Mode::best>, Goal::best>(instance);
        default: return request.tree<P<Mode::list>, Goal::first, Goal::any, Goal::all>(instance);
    }
}

}  // namespace coppice::quento
