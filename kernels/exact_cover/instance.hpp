#pragma once

#include <string>
#include <vector>

namespace coppice::exact_cover {

// Choose options so that each primary item is in exactly one, and each secondary item in at most
// one. An option with no primary item is never chosen.
//
// A Solution is the positions of the chosen options, from 0, in ascending order.
struct Instance {
    std::vector<std::string> items;         // the primary ones come first
    int primary = 0;                        // how many those are
    std::vector<std::vector<int>> options;  // each lists different items, by position

    bool operator==(const Instance&) const = default;
};

}  // namespace coppice::exact_cover
