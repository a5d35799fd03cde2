#include <coppice/kernels/exact_cover/marks.hpp>

namespace coppice::exact_cover {

Marks::Marks(const Instance& instance) : instance_(instance) {
    for (std::size_t option = 0; option < instance.colours.size(); ++option) {
        for (std::size_t place = 0; place < instance.colours[option].size(); ++place) {
            const int colour = instance.colours[option][place];
            if (colour != 0)
                of_colours_.try_emplace({instance.options[option][place], colour}, count());
        }
    }
}

int Marks::set_by(std::size_t option, std::size_t place) const {
    const int item = instance_.options[option][place];
    const int colour = instance_.colour_of(option, place);
    return colour == 0 ? item : of_colours_.at({item, colour});
}

std::vector<int> Marks::against(std::size_t option) const {
    const std::vector<int>& items = instance_.options[option];
    std::vector<int> marks = items;
    for (std::size_t place = 0; place < items.size() && !of_colours_.empty(); ++place) {
        const auto end = of_colours_.lower_bound({items[place] + 1, 0});
        for (auto other = of_colours_.lower_bound({items[place], 0}); other != end; ++other) {
            if (other->first.second != instance_.colour_of(option, place))
                marks.push_back(other->second);
        }
    }
    return marks;
}

}  // namespace coppice::exact_cover
