#include <coppice/parallel/supervise/forecaster.hpp>
#include <coppice/parallel/traits.hpp>

#include <array>
#include <cmath>

namespace coppice::detail {
namespace {

using namespace std::chrono_literals;

// Every thread waits while one probes.
constexpr int search_time_per_probe_time = 80;
constexpr Clock::duration shortest_probing = 5ms;
constexpr Clock::duration longest_probing = 200ms;

constexpr double widest_useful_interval = 5;  // as a factor each way
constexpr std::uint64_t fewest_probes = 6;
constexpr std::size_t remembered_predictions = 6;  // older ones came from shorter probing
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
    const Clock::duration budget = std::clamp(share, shortest_probing, longest_probing);
    if (!whole_tree_ || budget >= 2 * budget_of_whole_tree_) {
        const std::unique_ptr<Task> root = search_.root();
        whole_tree_ = nodes_below(std::array<const Task*, 1>{root.get()}, budget);
        budget_of_whole_tree_ = budget;
    }
    nodes_left_ = whole_tree_ ? nodes_below(open, budget) : std::nullopt;
    if (nodes_left_) predictions_.push_back({static_cast<double>(now.nodes), nodes_left_->high});
    if (predictions_.size() > remembered_predictions) predictions_.erase(predictions_.begin());
    probed_before_at_ = std::exchange(probed_at_, now);
}

std::optional<Range> Forecaster::nodes_below(std::span<const Task* const> open,
                                             Clock::duration budget) {
    try {
        Probed probed = probe_below(open, ++seed_, budget);
        if (probed.is_skewed() && budget < longest_probing / 4) {
            probed = probe_below(open, ++seed_, 4 * budget);
        }
        const bool tells = probed.all_finished && probed.probes >= fewest_probes &&
                           std::isfinite(probed.nodes.high);
        return tells ? std::optional(probed.nodes) : std::nullopt;
    } catch (...) {
        return std::nullopt;  // the search may never come to the node that threw
    }
}

// The largest factor by which the search has gone past the top of a range, or will by the least
// that the probes now expect. Under `best`, the whole tree was larger before the incumbent
// improved.
double Forecaster::worst_error(double entered, double earlier_nodes) const {
    const double in_all = std::max(entered, predictions_.back().entered + nodes_left_->low);
    double worst = 1;
    if (!traits_of(search_.goal()).has_objective) {
        worst = std::max(worst, (earlier_nodes + in_all) / whole_tree_->high);
    }
    for (const Prediction& earlier : predictions_) {
        worst = std::max(worst, (in_all - earlier.entered) / earlier.most_left);
    }
    return worst;
}

std::optional<Forecaster::Forecast> Forecaster::forecast(const Progress& now,
                                                         std::uint64_t earlier_nodes) const {
    // Work that was thrown away can make this negative.
    const double since = static_cast<double>(now.nodes) - static_cast<double>(probed_at_.nodes);
    if (!nodes_left_ || nodes_left_->value <= since || now.nodes <= probed_before_at_.nodes) {
        return std::nullopt;
    }
    const double error =
        worst_error(static_cast<double>(now.nodes), static_cast<double>(earlier_nodes));
    // The next surprise may be larger than the last.
    const double most = nodes_left_->high * error * error;
    if (most > widest_useful_interval * nodes_left_->value) return std::nullopt;
    const double speed = nodes_per_second({}, now);
    const double lately = nodes_per_second(probed_before_at_, now);
    const double left = nodes_left_->value - since;
    const auto done = static_cast<double>(earlier_nodes + now.nodes);
    return Forecast{
        .share_done = done / (done + left),
        .seconds_left = left / speed,
        .least_seconds_left = std::max(nodes_left_->low - since, 0.0) /
                              (std::max(speed, lately) * least_change_of_speed),
        .most_seconds_left = (most - since) / std::min(speed, lately) * least_change_of_speed,
        .may_end_sooner = !traits_of(search_.goal()).walks_whole_tree || search_.merges()};
}

}  // namespace coppice::detail
