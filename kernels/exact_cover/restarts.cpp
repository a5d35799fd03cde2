// `fewest-options` with ties broken at random. An unlucky early choice can cost a search nearly all
// of its time, and a restart undoes it. The budgets grow without end, so some pass is complete.
#include <coppice/kernels/exact_cover/links.hpp>
#include <coppice/parallel/passes.hpp>

namespace coppice::exact_cover {
namespace {

struct RandomLinks : DancingLinks<&Links::item_with_fewest_options> {
    void expand(Links& links, auto&& child) const {
        int item = links.item_with_fewest_options();
        const int options = links.options_of(item);
        if (options > 1) item = links.rival_of(item, child.random(links.rivals_of(item)));
        links.try_options(
            item, [&] { child(links); }, child.random(options));
    }
};

struct RestartOptions {
    int unit = strategy_option(
        IntegerParameter{"unit", 1024, 1, 1'000'000'000, "the nodes in the shortest pass"});
};

SearchTree restarts_tree(const Instance& instance, const SearchRequest& request,
                         std::uint64_t unit) {
    return request.tree<Restarts<RandomLinks>>(RandomLinks{{instance}}, unit);
}

}  // namespace

void add_restarts(Puzzle<Instance>& puzzle) {
    puzzle.strategy("shuffled", "As fewest-options, with ties and the first option drawn at random",
                    {Goal::any}, [](const Instance& instance, const SearchRequest& request) {
                        return restarts_tree(instance, request, UINT64_MAX);
                    });
    puzzle
        .strategy("restarts", "As shuffled, and start again by Luby's sequence", {Goal::any},
                  [](const Instance& instance, const SearchRequest& request) {
                      return restarts_tree(instance, request, RestartOptions().unit);
                  })
        .rules<RestartOptions>();
}

}  // namespace coppice::exact_cover
