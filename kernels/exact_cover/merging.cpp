// `fewest-options`, with equal states merged.
#include <coppice/kernels/exact_cover/merging.hpp>

namespace coppice::exact_cover {
namespace {

struct Scanning {
    static constexpr bool is_thrifty = false;

    explicit Scanning(const Instance& instance) : links(instance) {}

    void try_options(auto&& search_on) {
        const int own = item;
        links.try_options(own, [&] {
            item = links.item_with_fewest_options();
            search_on();
        });
        item = own;
    }

    Links links;
    int item = links.item_with_fewest_options();
};

}  // namespace

void add_merging(Puzzle<Instance>& puzzle) {
    puzzle
        .strategy("merging", "As fewest-options, and merge states that cover the same items",
                  detail::all_but_best(), merging_tree<Scanning>)
        .merges();
}

}  // namespace coppice::exact_cover
