// `merging`, with a queue of the items that are down to one option or none. A forced move or a dead
// end is then found without a look at every item. Forced moves lead to the same state in any order.
// It also leaves out the look-ups that do not pay.
#include <coppice/kernels/exact_cover/merging.hpp>

namespace coppice::exact_cover {
namespace {

class Queueing {
public:
    static constexpr bool is_thrifty = true;

    // An item joins the queue at most twice on a path.
    explicit Queueing(const Instance& instance)
        : links(instance), queue_(2 * instance.primary + 1) {
        for (int each = 0; each < instance.primary; ++each) has_lost(each, links.options_of(each));
        choose(0);
    }

    void try_options(auto&& search_on) {
        const int own = item;
        const std::size_t front = front_;
        const std::size_t end = end_;
        const auto go_on = [&] {
            choose(end);
            search_on();
            front_ = front;
        };
        links.try_options(own, go_on, 0, *this);
        item = own;
        end_ = end;
    }

    void has_lost(int loser, int options_now) {
        queue_[end_] = loser;
        end_ += options_now < 2 ? 1 : 0;
    }
    std::size_t mark() const { return end_; }
    void rewind(std::size_t mark) { end_ = mark; }

    Links links;
    int item = 0;

private:
    // Only an item that has just joined can have no option.
    void choose(std::size_t first_new) {
        for (std::size_t i = first_new; i < end_; ++i) {
            item = queue_[i];
            if (links.options_of(item) == 0 && links.is_open(item)) return;
        }
        while (front_ < end_ && !links.is_open(queue_[front_])) ++front_;
        item = front_ < end_ ? queue_[front_] : links.item_with_fewest_from(2);
    }

    std::vector<int> queue_;
    std::size_t front_ = 0;
    std::size_t end_ = 0;
};

}  // namespace

SearchTree forced_tree(const Instance& instance, const SearchRequest& request) {
    return merging_tree<Queueing>(instance, request);
}

void add_forced(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("forced",
                  "Queue the items that have one option left, and merge only where that pays",
                  detail::all_but_best(), forced_tree)
        .merges();
}

}  // namespace coppice::exact_cover
