// What is left of a problem depends only on the items that are covered, and the colours that others
// have been given. Each of those facts is a mark. An item's mark has the item's own number.
#pragma once

#include <coppice/kernels/exact_cover/instance.hpp>

#include <cstdint>

namespace coppice::exact_cover {

class Marks {
public:
    // If there are more, only `count` may be called, and it may be too low.
    static constexpr int most = 512;

    explicit Marks(const Instance& instance);

    int count() const { return count_; }

    void for_each_set_by(std::size_t option, auto&& visit) const {
        const std::vector<int>& items = instance_.options[option];
        for (std::size_t place = 0; place < items.size(); ++place) {
            const int colour = instance_.colour_of(option, place);
            visit(colour == 0 ? items[place] : of_colours_[position_of(items[place], colour)]);
        }
    }

    // Those that rule the option out.
    void for_each_against(std::size_t option, auto&& visit) const {
        const std::vector<int>& items = instance_.options[option];
        for (std::size_t place = 0; place < items.size(); ++place) {
            visit(items[place]);
            if (items[place] < instance_.primary) continue;
            for (int colour = 1; colour <= colours_; ++colour) {
                const int mark = of_colours_[position_of(items[place], colour)];
                if (mark != 0 && colour != instance_.colour_of(option, place)) visit(mark);
            }
        }
    }

private:
    int position_of(int item, int colour) const {
        return (item - instance_.primary) * colours_ + colour - 1;
    }

    const Instance& instance_;
    int count_;
    int colours_;
    std::vector<std::uint16_t> of_colours_;  // 0 where no option gives the item that colour
};

}  // namespace coppice::exact_cover
