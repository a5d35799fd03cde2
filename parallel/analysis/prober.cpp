// Where a level has more nodes than the probe's width, it keeps a random sample, each node of which
// then stands for several. Width 1 is Knuth's estimator. A wide probe varies far less than as many
// narrow ones, because the nodes that survive take over the places of those that die.
#include <coppice/parallel/analysis/prober.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

// One position from each of `width` equal stretches, so that the sample spans the whole level.
std::vector<std::size_t> spread_sample(std::size_t size, std::size_t width,
                                       std::mt19937_64& random) {
    std::vector<std::size_t> positions(width);
    for (std::size_t i = 0; i < width; ++i) positions[i] = (i * size + random() % size) / width;
    return positions;
}

// A level as a walk meets it, node by node.
struct ThinnedLevel {
    double expected = 0;
    double credit = 0;  // starts at random; each node adds its chance, and a whole 1 keeps it
    double size = 0;
    double stands_for = 0;  // the node that was last met

    bool keeps_node(double parent_stands_for, double width) {
        size += parent_stands_for;
        stands_for = std::max(parent_stands_for, std::max(size, expected) / width);
        credit += parent_stands_for / stands_for;
        if (credit < 1) return false;
        credit -= 1;
        return true;
    }
};

}  // namespace

Probe Prober::send(std::size_t width) {
    std::optional<Probe> probe = widths_ == 0 ? std::nullopt : by_walking(width);
    if (!probe) probe = by_levels(width);
    widths_ += probe->width;
    return *probe;
}

Probe Prober::by_levels(std::size_t width) {
    Probe probe{.width = static_cast<double>(width)};
    std::unique_ptr<Sampler> level;
    double stands_for = 1;
    for (std::size_t depth = 0, size = start_.size(); size > 0; ++depth, size = level->size()) {
        count_level(probe, depth, stands_for * static_cast<double>(size));
        if (Clock::now() >= deadline_) return probe;
        if (size > width || !level) {
            const std::size_t kept = std::min(size, width);
            level = (level ? *level : start_).only(spread_sample(size, kept, random_));
            stands_for *= static_cast<double>(size) / static_cast<double>(kept);
        }
        level->descend();
    }
    probe.finished = true;
    return probe;
}

// In place, going by levels would replay the path to every node. A walk does not, but never sees a
// level whole, so it samples at the rate that earlier probes suggest. A wrong rate changes its cost
// and its variance, but not its mean.
std::optional<Probe> Prober::by_walking(std::size_t width) {
    Probe probe{.width = static_cast<double>(width), .finished = true, .was_walked = true};
    std::vector<ThinnedLevel> levels;
    const auto sieve = [&](std::size_t depth) {
        probe.finished = Clock::now() < deadline_;
        if (!probe.finished) return Sifted::stop;
        if (depth == levels.size()) {
            const bool is_known = depth < weighted_sizes_.size();
            levels.push_back({.expected = is_known ? weighted_sizes_[depth] / widths_ : 0,
                              .credit = std::uniform_real_distribution()(random_)});
        }
        const double parent_stands_for = depth == 0 ? 1 : levels[depth - 1].stands_for;
        return levels[depth].keeps_node(parent_stands_for, probe.width) ? Sifted::enter
                                                                        : Sifted::skip;
    };
    if (!start_.sift(sieve)) return std::nullopt;
    for (std::size_t depth = 0; depth < levels.size(); ++depth) {
        count_level(probe, depth, levels[depth].size);
    }
    return probe;
}

void Prober::count_level(Probe& probe, std::size_t depth, double size) {
    probe.nodes += size;
    if (depth == weighted_sizes_.size()) weighted_sizes_.push_back(0);
    weighted_sizes_[depth] += size * probe.width;
}

}  // namespace coppice::detail
