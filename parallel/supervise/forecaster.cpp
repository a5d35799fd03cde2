#include <coppice/parallel/supervise/forecaster.hpp>
#include <coppice/parallel/traits.hpp>

#include <cmath>

namespace coppice::detail {
namespace {

using namespace std::chrono_literals;

// Every thread waits while one probes.
constexpr int search_time_per_probe_time = 80;
constexpr Clock::duration shortest_probing = 5ms;
constexpr Clock::duration longest_probing = 200ms;

constexpr double widest_useful_interval = 5;  // as a factor each way
constexpr double least_change_of_speed = 1.2;

double nodes_per_second(const Progress& from, const Progress& to) {
    return static_cast<double>(to.nodes - from.nodes) /
           std::chrono::duration<double>(to.time - from.time).count();
}

}  // namespace

bool Forecaster::is_stale(const Progress& now) const {
    const Clock::duration since = now.time - probed_at_.time;
    if (since >= std::min<Clock::duration>(now.time / 4, 1min)) return true;
    return nodes_left_ &&
           static_cast<double>(now.nodes - probed_at_.nodes) > nodes_left_->value / 2;
}

void Forecaster::probe(std::span<const Task* const> open, const Progress& now) {
    const Clock::duration share = (now.time - probed_at_.time) / search_time_per_probe_time;
    nodes_left_ = nodes_below(open, std::clamp(share, shortest_probing, longest_probing));
    probed_before_at_ = std::exchange(probed_at_, now);
}

std::optional<Range> Forecaster::nodes_below(std::span<const Task* const> open,
                                             Clock::duration budget) {
    try {
        Probed probed = probe_below(open, ++seed_, budget);
        if (probed.is_skewed() && budget < longest_probing / 4) {
            probed = probe_below(open, ++seed_, 4 * budget);
        }
        const Range& nodes = probed.nodes;
        const bool tells = probed.all_finished && probed.probes > 1 && std::isfinite(nodes.high) &&
                           nodes.high <= widest_useful_interval * nodes.value;
        return tells ? std::optional(nodes) : std::nullopt;
    } catch (...) {
        return std::nullopt;  // the search may never come to the node that threw
    }
}

std::optional<Forecaster::Forecast> Forecaster::forecast(const Progress& now,
                                                         std::uint64_t earlier_nodes) const {
    // Work that was thrown away can make this negative.
    const double since = static_cast<double>(now.nodes) - static_cast<double>(probed_at_.nodes);
    if (!nodes_left_ || nodes_left_->value <= since || now.nodes <= probed_before_at_.nodes) {
        return std::nullopt;
    }
    const double speed = nodes_per_second({}, now);
    const double lately = nodes_per_second(probed_before_at_, now);
    const double left = nodes_left_->value - since;
    const auto done = static_cast<double>(earlier_nodes + now.nodes);
    return Forecast{.share_done = done / (done + left),
                    .seconds_left = left / speed,
                    .least_seconds_left = std::max(nodes_left_->low - since, 0.0) /
                                          (std::max(speed, lately) * least_change_of_speed),
                    .most_seconds_left = (nodes_left_->high - since) / std::min(speed, lately) *
                                         least_change_of_speed,
                    .may_end_sooner = !traits_of(goal_).walks_whole_tree};
}

}  // namespace coppice::detail
