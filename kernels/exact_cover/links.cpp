#include <coppice/kernels/exact_cover/links.hpp>

#include <algorithm>

namespace coppice::exact_cover {

Links::Links(const Instance& instance)
    : head_(std::ssize(instance.items)),
      items_(head_ + 1),
      colours_(head_),
      coats_(head_),
      chosen_(instance.primary) {
    for (int item = 0; item <= head_; ++item) items_[item] = {item, item, plenty};
    for (int item = 0; item < instance.primary; ++item) {
        items_[item] = {items_[head_].left, head_, 0};
        items_[items_[item].left].right = items_[head_].left = item;
    }

    std::size_t cells = head_;
    for (const std::vector<int>& option : instance.options) cells += option.size();
    cells_.reserve(cells);
    colours_.reserve(cells);
    for (int item = 0; item < head_; ++item) cells_.push_back({item, item, item, item, item, -1});
    for (int option = 0; option < std::ssize(instance.options); ++option) {
        const int first = std::ssize(cells_);
        for (const int item : instance.options[option]) {
            const int cell = std::ssize(cells_);
            colours_.push_back(instance.colour_of(option, cell - first));
            cells_.push_back(
                {cells_[item].up, item, std::max(cell - 1, first), first, item, option});
            cells_[cells_[cell].up].down = cells_[item].up = cell;
            cells_[cells_[cell].left].right = cell;
            cells_[first].left = cell;
            ++items_[item].options;
        }
    }
}

int Links::rivals_of(int item) const {
    int rivals = 0;
    for (int other = item; other != head_; other = items_[other].right) {
        rivals += options_of(other) == options_of(item) ? 1 : 0;
    }
    return rivals;
}

int Links::rival_of(int item, int number) const {
    int other = item;
    while (options_of(other) != options_of(item) || number-- > 0) other = items_[other].right;
    return other;
}

Solution Links::chosen_options() const {
    Solution options(depth_);
    for (int level = 0; level < depth_; ++level) options[level] = cells_[chosen_[level]].option;
    std::ranges::sort(options);
    return options;
}

}  // namespace coppice::exact_cover
