#include <coppice/parallel/detail/autotuner.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

// A walk begins with these, so that a tiny task takes no lock and reads no clock.
constexpr Fuel untimed_nodes = 256;

// A trial is so small a share of the nodes before it that a walker four times too slow costs 5%.
constexpr Fuel nodes_before_first_trial = 32'768;
constexpr Fuel shortest_trial = 512;
constexpr Fuel longest_trial = 8192;
constexpr Fuel nodes_per_trial_node = 128;
constexpr Fuel most_nodes_between_trials = 1 << 26;

constexpr Fuel longest_stint = 65'536;

// A stint may have been held up, so one alone cannot make the leader look much slower.
constexpr double steepest_rise = 1.25;

}  // namespace

VectorPath best_vector_path() {
#ifdef __x86_64__
    __builtin_cpu_init();  // a search may run before main
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        return VectorPath::avx2;
    }
#endif
    return VectorPath::portable;
}

// Trials alone come to a few percent of the nodes.
std::string_view vector_path_of(const Result& result) {
    if (result.vector_nodes <= result.nodes / 10) return "scalar";
    return best_vector_path() == VectorPath::avx2 ? "avx2" : "portable";
}

void Autotuner::restart(const VectorPlan& plan) {
    plan_ = plan;
    seconds_per_node_ = {unknown, unknown};
    walked_ = walked_at_last_trial_ = 0;
}

Stint Autotuner::next_stint() {
    if (plan_.is_forced) return {true, longest_stint};
    const std::scoped_lock lock(mutex_);
    // To leave the blocks and come back costs as much as thousands of nodes.
    const Fuel growth = vectors_lead() ? 64 : 2;
    const Fuel next_trial = std::clamp(growth * walked_at_last_trial_, nodes_before_first_trial,
                                       walked_at_last_trial_ + most_nodes_between_trials);
    if (walked_ < next_trial) {
        return {vectors_lead(), std::clamp(walked_ / 4, longest_trial, longest_stint)};
    }
    walked_at_last_trial_ = walked_;
    return {!vectors_lead(),
            std::clamp(walked_ / nodes_per_trial_node, shortest_trial, longest_trial)};
}

void Autotuner::record(const Stint& walked, std::chrono::duration<double> time) {
    const std::scoped_lock lock(mutex_);
    walked_ += walked.nodes;
    if (walked.nodes < shortest_trial) return;
    double& cost = seconds_per_node_[walked.is_vector];
    const double measured = time.count() / walked.nodes;
    cost = walked.is_vector == vectors_lead() ? std::min(measured, steepest_rise * cost) : measured;
}

StintPacer::StintPacer(Autotuner& tuner, const Task& task, Pacer& engine)
    : tuner_(tuner),
      task_(task),
      engine_(engine),
      stint_{false, tuner.plan().is_forced ? 1 : untimed_nodes} {}

StintPacer::~StintPacer() {
    if (began_) record_stint(Clock::now());
}

Fuel StintPacer::refuel() {
    if (slice_ == 0) slice_ = engine_.refuel();
    is_paused_ = slice_ == 0;
    if (is_paused_) return 0;
    if (stint_.nodes == 0) {
        const Clock::time_point now = Clock::now();
        if (began_) record_stint(now);
        began_ = now;
        nodes_before_ = task_.nodes();
        const Stint last = std::exchange(stint_, tuner_.next_stint());
        if (stint_.is_vector != last.is_vector) return 0;
    }
    const Fuel fuel = std::min(slice_, stint_.nodes);
    slice_ -= fuel;
    stint_.nodes -= fuel;
    return fuel;
}

void StintPacer::record_stint(Clock::time_point now) {
    const auto nodes = static_cast<Fuel>(task_.nodes() - nodes_before_);
    tuner_.record({stint_.is_vector, nodes}, now - *began_);
}

}  // namespace coppice::detail
