#include <coppice/parallel/forms/masks/autotuner.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

constexpr Fuel untimed_nodes = 256;

// A trial is so small a share of the nodes before it that a walker four times too slow costs 5%.
constexpr Fuel nodes_before_first_trial = 49'152;
constexpr Fuel shortest_trial = 512;
constexpr Fuel longest_trial = 8192;
constexpr Fuel nodes_per_trial_node = 256;
constexpr Fuel most_nodes_between_trials = 1 << 26;

constexpr Fuel longest_stint = 65'536;

// A stint may have been held up, so one alone cannot make the leader look much slower.
constexpr double steepest_rise = 1.25;

}  // namespace

// Only the recursion can enter a root that has `expand_root`, so it always gets one node.
Stint Autotuner::first_stint() const {
    return {.warm_up = vectors_have_led_.load(std::memory_order_relaxed) ? 1 : untimed_nodes};
}

Stint Autotuner::next_stint() {
    const std::scoped_lock lock(mutex_);
    // Leaving the blocks and coming back costs as much as thousands of nodes.
    const Fuel growth = vectors_lead() ? 64 : 3;
    const Fuel next_trial = std::clamp(growth * walked_at_last_trial_, nodes_before_first_trial,
                                       walked_at_last_trial_ + most_nodes_between_trials);
    if (walked_ < next_trial) {
        return {vectors_lead(), 0, std::clamp(walked_ / 4, longest_trial, longest_stint)};
    }
    walked_at_last_trial_ = walked_;
    const Fuel trial = std::clamp(walked_ / nodes_per_trial_node, shortest_trial, longest_trial);
    return {!vectors_lead(), trial / 2, trial / 2};
}

void Autotuner::record(const Stint& walked, std::chrono::duration<double> time) {
    const std::scoped_lock lock(mutex_);
    walked_ += walked.nodes;
    if (walked.nodes < shortest_trial / 4) return;
    double& cost = seconds_per_node_[walked.is_vector];
    const double measured = time.count() / walked.nodes;
    cost = walked.is_vector == vectors_lead() ? std::min(measured, steepest_rise * cost) : measured;
    vectors_have_led_.store(vectors_lead(), std::memory_order_relaxed);
}

Stints::Stints(Autotuner& tuner, Pacer& engine, bool is_eager)
    : tuner_(tuner),
      engine_(engine),
      is_eager_(is_eager),
      stint_(is_eager ? Stint{.warm_up = 1} : tuner.first_stint()) {}

Grant Stints::refuel(Request request) noexcept {
    const std::uint64_t nodes = request.nodes += walked_.counts.nodes;
    const bool is_settled = is_eager_ && stint_.is_vector;
    if (request.stride == 0 || slice_ == 0 || is_settled) {
        const bool was_batch = request.batch != nullptr;
        const Grant grant = engine_.refuel(std::move(request));
        // A batch takes the place of the pause.
        is_paused_ = (is_paused_ && !was_batch) || grant.pause != Pause::none;
        if (grant.fuel == 0 || is_settled) return grant;
        slice_ = grant.fuel;
    }
    if (stint_.warm_up == 0 && stint_.nodes == 0) {
        const bool was_vector = stint_.is_vector;
        end_stint(nodes);
        stint_ = is_eager_ ? Stint{.is_vector = true} : tuner_.next_stint();
        if (stint_.is_vector != was_vector) return {0, Pause::to_halt};
    }
    if (stint_.warm_up == 0 && !timed_since_) {
        nodes_before_ = nodes;
        timed_since_ = Time::now();
    }
    Fuel& left = stint_.warm_up > 0 ? stint_.warm_up : stint_.nodes;
    const Fuel fuel = std::min(slice_, left);
    slice_ -= fuel;
    left -= fuel;
    return {fuel};
}

Walked Stints::finish() {
    end_stint(walked_.counts.nodes);
    return std::move(walked_);
}

void Stints::end_stint(std::uint64_t nodes) {
    if (!timed_since_) return;
    tuner_.record({stint_.is_vector, 0, static_cast<Fuel>(nodes - nodes_before_)},
                  Time::now() - *std::exchange(timed_since_, std::nullopt));
}

}  // namespace coppice::detail
