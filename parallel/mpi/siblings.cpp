#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/mpi/siblings.hpp>

#include <map>
#include <set>

namespace coppice::detail {
namespace {

using Children = std::set<std::uint64_t>;

// Turns to those children of a path's last node, and to nothing below them.
class Picker final : public Guide {
public:
    Picker(const Children& children, Turn turn)
        : children_(children), turn_(turn), next_(*children.begin()) {}

    std::size_t solutions_seen = 0;

private:
    Turn meet(const Spot& spot) override {
        return spot.depth() == 0 && children_.contains(next_++) ? turn_ : Turn::skip;
    }
    void see_solution(const Spot& /*spot*/, std::uint64_t /*worth*/) override { ++solutions_seen; }

    const Children& children_;
    const Turn turn_;
    std::uint64_t next_;
};

// `route` has the children seen at each level above them.
void accept_siblings(Search& search, const std::vector<std::uint64_t>& route,
                     const Children& children) {
    Path path;
    for (const std::uint64_t seen : route) path.push_back({.seen = seen, .end = 0});
    const std::uint64_t end = *children.rbegin() + 1;
    path.push_back({.seen = end, .next = *children.begin(), .end = end});
    const std::unique_ptr<Task> task = search.unpack(pack_path(path));

    Picker checker(children, Turn::peek);
    task->trace(checker);
    if (checker.solutions_seen != children.size()) {
        throw NotReplayable(
            "a path from another rank leads to no solution here. Give every rank the same problem, "
            "and make expand undo every change");
    }
    Picker taker(children, Turn::enter);
    task->trace(taker);
}

}  // namespace

void accept_paths(Search& search, const std::vector<Path>& solutions) {
    std::map<std::vector<std::uint64_t>, Children> families;
    for (const Path& path : solutions) {
        if (path.empty()) {
            search.accept(pack_path(path));
            continue;
        }
        std::vector<std::uint64_t> route;
        for (std::size_t i = 0; i + 1 < path.size(); ++i) route.push_back(path[i].seen);
        families[route].insert(path.back().next);
    }
    for (const auto& [route, children] : families) accept_siblings(search, route, children);
}

}  // namespace coppice::detail
