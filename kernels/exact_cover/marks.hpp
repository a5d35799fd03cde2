// What is left of a problem depends only on the items that are covered, and the colours that others
// have been given. Each of those facts is a mark. An item's mark has the item's own number.
#pragma once

#include <coppice/kernels/exact_cover/instance.hpp>

#include <map>

namespace coppice::exact_cover {

class Marks {
public:
    explicit Marks(const Instance& instance);

    int count() const { return static_cast<int>(instance_.items.size() + of_colours_.size()); }

    // The one that the option sets for its item in that place.
    int set_by(std::size_t option, std::size_t place) const;

    // Those that rule the option out.
    std::vector<int> against(std::size_t option) const;

private:
    const Instance& instance_;
    std::map<std::pair<int, int>, int> of_colours_;  // by item and colour
};

}  // namespace coppice::exact_cover
