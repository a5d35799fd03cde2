#pragma once

#include <string>
#include <vector>

namespace coppice::exact_cover {

// Choose options so that each primary item is in exactly one. A secondary item may be in at most
// one, or in any number that all give it the same colour. An option with no primary item is never
// chosen.
//
// A Solution is the positions of the chosen options, from 0, in ascending order.
struct Instance {
    std::vector<std::string> items;         // the primary ones come first
    int primary = 0;                        // how many those are
    std::vector<std::vector<int>> options;  // each lists different items, by position

    // Empty if no option gives a colour. Otherwise it has the shape of `options`, and holds 0 for
    // no colour, or one more than a position in `colour_names`.
    std::vector<std::vector<int>> colours = {};
    std::vector<std::string> colour_names = {};

    int colour_of(std::size_t option, std::size_t place) const {
        return colours.empty() ? 0 : colours[option][place];
    }

    bool operator==(const Instance&) const = default;
};

}  // namespace coppice::exact_cover
