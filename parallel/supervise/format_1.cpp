// In place, format 1 held paths already. By value, it named a node by a chain of walks from the
// root: "walk 70,000 nodes, take the 12th open node, walk 65,000 nodes, take the 3rd".
//
// An entry, in 64-bit words, has: how many walks it shares with the entry before; how many follow;
// for each of those, the position of the node that it starts from, its nodes, its incumbent and how
// many nodes it leaves; and the first position, the stride and the count of the nodes meant.
#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/core/words.hpp>
#include <coppice/parallel/supervise/format_1.hpp>
#include <coppice/parallel/traits.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

// What a walk left: its open nodes, the deepest first, and last of all what it found.
struct Rest {
    Path open;  // every level has an end
    std::optional<Path> found;
    std::uint64_t size = 0;
    std::uint64_t worth = 0;  // of the solutions that it met

    // The nodes at these positions, from left to right.
    std::vector<Path> paths(std::uint64_t first, std::uint64_t stride, std::uint64_t count) const {
        require_well_formed(first < size && stride > 0 && count - 1 <= (size - 1 - first) / stride);
        const bool takes_found = found && first + (count - 1) * stride == size - 1;
        std::vector<Path> taken;
        if (count > (takes_found ? 1 : 0)) taken.push_back(part(first, stride, count));
        if (takes_found) taken.push_back(*found);
        return taken;
    }
    Path node(std::uint64_t position) const { return paths(position, 1, 1).front(); }

    Path part(std::uint64_t first, std::uint64_t stride, std::uint64_t count) const {
        Path path = open;
        for (auto level = path.rbegin(); level != path.rend(); ++level) {
            const std::uint64_t width = level->is_open() ? level->end - level->next : 0;
            const std::uint64_t taken =
                first < width ? std::min(count, (width - 1 - first) / stride + 1) : 0;
            level->close();
            if (taken > 0) {
                level->next += first;
                level->stride = stride;
                level->end = level->next + (taken - 1) * stride + 1;
            }
            count -= taken;
            first += taken * stride - width;
        }
        while (!path.empty() && !path.back().is_open()) path.pop_back();
        require_well_formed(!path.empty());
        return path;
    }
};

Rest only_the_root() { return {.found = Path(), .size = 1}; }

// A plain walk of so many nodes. Then it lists the open nodes, with the incumbent as it stands.
class PlainWalk final : private Guide {
public:
    // A walk that only `samples` neither ends at a solution nor improves its incumbent.
    PlainWalk(Search& search, std::uint64_t nodes, std::optional<ObjectiveCode> to_beat,
              bool samples)
        : search_(search), nodes_left_(nodes), samples_(samples) {
        own_.set(to_beat ? oriented(*to_beat, search.findings.minimises)
                         : search.findings.incumbent.score());
        incumbent = &own_;
    }

    Rest from(const Path& node) {
        try {
            search_.unpack(pack_path(node))->trace(*this);
        } catch (const NotReplayable&) {
            throw;
        } catch (...) {
            // The nodes to the left of an error stayed open.
            if (samples_) throw;
        }
        rest_.size += rest_.found ? 1 : 0;
        return std::move(rest_);
    }

    bool has_hit() const { return has_hit_; }

private:
    Turn meet(const Spot& spot) override {
        if (has_hit_) return Turn::stop;
        if (nodes_left_ > 0) {
            --nodes_left_;
            return Turn::peek;
        }
        if (rest_.size++ == 0) begin_listing(spot);
        ++rest_.open[first_level_ + spot.depth() - 1].end;
        return Turn::skip;
    }

    void begin_listing(const Spot& spot) {
        rest_.open = spot.rest();
        first_level_ = rest_.open.size() - spot.depth();
        for (std::size_t depth = first_level_; depth < rest_.open.size(); ++depth) {
            Level& level = rest_.open[depth];
            level.close();
            if (const std::optional<Score> score = own_.score()) {
                level.readings.push_back(
                    {level.reads, oriented(*score, search_.findings.minimises)});
            }
            level.reads = endless;
        }
    }

    void see_solution(const Spot& spot, std::uint64_t worth) override {
        const GoalTraits& goal = traits_of(search_.goal());
        const Score score = oriented(static_cast<ObjectiveCode>(worth), search_.findings.minimises);
        if (goal.has_objective && !own_.is_beaten_by(score)) return;
        rest_.worth += worth;
        if (samples_ || !goal.keeps_solution) return;
        if (goal.has_objective) own_.set(score);
        has_hit_ = goal.stops_at_hit;
        const Path here = spot.rest();
        rest_.found = here.empty() ? here : only_child(here, here.back().next);
    }

    Search& search_;
    std::uint64_t nodes_left_;
    const bool samples_;
    Incumbent own_;
    Rest rest_;
    std::size_t first_level_ = 0;  // of the walk's own, below those that lead to its start
    bool has_hit_ = false;
};

// The number of nodes and the worth of the solutions at each level of a narrow, fixed descent.
std::string fingerprint_of_tree(Search& search) {
    constexpr std::uint64_t width = 8;
    constexpr std::uint64_t levels = 64;
    std::vector<Rest> level{only_the_root()};
    std::string seen;
    for (std::uint64_t depth = 0, size = 1; depth < levels && size > 0; ++depth) {
        seen += std::to_string(size) + ' ';
        std::vector<Rest> below;
        for (std::uint64_t i = 0; i < std::min(size, width); ++i) {
            std::uint64_t at =
                size > width ? (i * size + (depth + 5 * i) * 7919 % size) / width : i;
            auto family = level.begin();
            for (; at >= family->size; ++family) at -= family->size;
            try {
                below.push_back(PlainWalk(search, 1, {}, true).from(family->node(at)));
            } catch (...) {
                return checksum_of(seen);
            }
        }
        level = std::move(below);
        std::uint64_t worth = size = 0;
        for (const Rest& family : level) {
            worth += family.worth;
            size += family.size;
        }
        seen += std::to_string(worth) + ' ';
    }
    return checksum_of(seen);
}

Rest take_walk(std::string_view& bytes, const Rest& before, Search& search) {
    const Path start = before.node(take_word(bytes));
    const std::uint64_t nodes = take_word(bytes);
    require_well_formed(nodes > 0);
    PlainWalk walk(search, nodes, take_optional(bytes), false);
    Rest rest = walk.from(start);
    const std::uint64_t left = take_word(bytes);
    // Deep in a tree, a walk also counted some open nodes to the right of its hit.
    if (walk.has_hit()) rest.size = left;
    if (rest.size == left) return rest;
    throw NotReplayable("a walk of " + std::to_string(nodes) +
                        " nodes does not end where it did before");
}

std::string paths_of_walks(std::string_view bytes, Search& search) {
    std::string packed;
    std::vector<Rest> chain{only_the_root()};
    while (!bytes.empty()) {
        const std::uint64_t shared = take_word(bytes);
        require_well_formed(shared < chain.size());
        chain.resize(shared + 1);
        for (std::size_t walks = take_length(bytes); walks > 0; --walks) {
            chain.push_back(take_walk(bytes, chain.back(), search));
        }
        const std::uint64_t first = take_word(bytes);
        const std::uint64_t stride = take_word(bytes);
        for (const Path& path : chain.back().paths(first, stride, take_word(bytes))) {
            packed += pack_path(path);
        }
    }
    return packed;
}

}  // namespace

bool upgrade_format_1(Checkpoint& stored, Search& search) {
    if (stored.tree != fingerprint_of_tree(search)) return false;
    if (stored.form == "by value") {
        stored.best = paths_of_walks(stored.best, search);
        stored.work = paths_of_walks(stored.work, search);
    }
    return true;
}

}  // namespace coppice::detail
