// The exact-cover kernel: its verifier and its strategies.
#include <coppice/base/text.hpp>
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/exact_cover/format.hpp>
#include <coppice/kernels/ladder.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace coppice::exact_cover {
namespace {

detail::Fault verify(const Instance& cover, Goal /*goal*/, const Solution& chosen) {
    std::vector<std::optional<int>> colours(cover.items.size());  // of those that are used
    for (const int position : chosen) {
        if (position < 0 || position >= std::ssize(cover.options)) {
            return fmt::format("there is no option {}", position);
        }
        const std::vector<int>& option = cover.options[position];
        if (std::ranges::none_of(option, [&](int item) { return item < cover.primary; })) {
            return fmt::format("option {} has no primary item", position);
        }
        for (std::size_t place = 0; place < option.size(); ++place) {
            const int colour = cover.colour_of(position, place);
            const std::optional<int> before = std::exchange(colours[option[place]], colour);
            if (!before || (colour != 0 && colour == before)) continue;
            return fmt::format("{} {}", quote(cover.items[option[place]]),
                               colour != 0 && before != 0 ? "has two colours" : "is covered twice");
        }
    }
    for (int item = 0; item < cover.primary; ++item) {
        if (!colours[item]) return fmt::format("{} is not covered", quote(cover.items[item]));
    }
    return std::nullopt;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "exact-cover", "Choose options that cover each item exactly once", Goal::count);
    COPPICE_ADD_STRATEGY(puzzle, add_first_item);
    COPPICE_ADD_STRATEGY(puzzle, add_fewest_options);
    COPPICE_ADD_STRATEGY(puzzle, add_merging);
    COPPICE_ADD_STRATEGY(puzzle, add_forced);
    COPPICE_ADD_STRATEGY(puzzle, add_bitsets);
    COPPICE_ADD_STRATEGY(puzzle, add_discrepancy);
    COPPICE_ADD_STRATEGY(puzzle, add_restarts);
    return puzzle.default_strategy("bitsets")
        .format(read, write)
        .comments(is_comment)
        .verifier(verify);
}

}  // namespace coppice::exact_cover
