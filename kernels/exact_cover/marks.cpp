#include <coppice/kernels/exact_cover/marks.hpp>

namespace coppice::exact_cover {

Marks::Marks(const Instance& instance)
    : instance_(instance),
      count_(static_cast<int>(instance.items.size())),
      colours_(static_cast<int>(instance.colour_names.size())) {
    if (count_ + colours_ > most) {
        count_ += colours_;
        return;
    }
    of_colours_.resize(position_of(count_, 1));
    for (std::size_t option = 0; option < instance.colours.size() && count_ <= most; ++option) {
        for (std::size_t place = 0; place < instance.colours[option].size(); ++place) {
            const int colour = instance.colours[option][place];
            if (colour == 0) continue;
            std::uint16_t& mark = of_colours_[position_of(instance.options[option][place], colour)];
            if (mark == 0) mark = static_cast<std::uint16_t>(count_++);
        }
    }
}

}  // namespace coppice::exact_cover
