#include <coppice/parallel/detail/autotuner.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

// A walk begins with these, so that a tiny task takes no lock and reads no clock.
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

std::string_view vector_path_of(const Result& result) {
    if (result.vector_nodes == 0) return "scalar";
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
    // Leaving the blocks and coming back costs as much as thousands of nodes.
    const Fuel growth = vectors_lead() ? 64 : 3;
    const Fuel next_trial = std::clamp(growth * walked_at_last_trial_, nodes_before_first_trial,
                                       walked_at_last_trial_ + most_nodes_between_trials);
    if (walked_ < next_trial) {
        return {vectors_lead(), std::clamp(walked_ / 4, longest_trial, longest_stint)};
    }
    walked_at_last_trial_ = walked_;
    return {!vectors_lead(),
            std::clamp(walked_ / nodes_per_trial_node, shortest_trial, longest_trial), true};
}

void Autotuner::record(const Stint& walked, std::chrono::duration<double> time) {
    const std::scoped_lock lock(mutex_);
    walked_ += walked.nodes;
    if (walked.nodes < shortest_trial / 4) return;
    double& cost = seconds_per_node_[walked.is_vector];
    const double measured = time.count() / walked.nodes;
    cost = walked.is_vector == vectors_lead() ? std::min(measured, steepest_rise * cost) : measured;
}

StintPacer::StintPacer(Autotuner& tuner, const Task& task, Pacer& engine,
                       std::function<Fuel(Fuel)> rehearse)
    : tuner_(tuner),
      task_(task),
      engine_(engine),
      rehearse_(std::move(rehearse)),
      stint_{false, tuner.plan().is_forced ? 1 : untimed_nodes} {}

StintPacer::~StintPacer() { end_stint(); }

Fuel StintPacer::refuel() {
    if (slice_ == 0) slice_ = engine_.refuel();
    is_paused_ = slice_ == 0;
    if (is_paused_) return 0;
    if (stint_.nodes == 0) {
        const bool was_vector = stint_.is_vector;
        end_stint();
        begin_stint();
        if (stint_.is_vector != was_vector) return 0;
    }
    const Fuel fuel = std::min(slice_, stint_.nodes);
    slice_ -= fuel;
    stint_.nodes -= fuel;
    return fuel;
}

void StintPacer::begin_stint() {
    Stint next = tuner_.next_stint();
    for (; next.is_vector && next.is_trial; next = tuner_.next_stint()) try_vectors(next.nodes);
    stint_ = next;
    nodes_before_ = task_.nodes();
    began_ = Clock::now();
}

void StintPacer::end_stint() {
    if (!began_) return;
    const auto nodes = static_cast<Fuel>(task_.nodes() - nodes_before_);
    tuner_.record({stint_.is_vector, nodes}, Clock::now() - *std::exchange(began_, std::nullopt));
}

// The first half fills the stack and warms the caches.
void StintPacer::try_vectors(Fuel nodes) {
    rehearse_(nodes / 2);
    const Clock::time_point start = Clock::now();
    const Fuel entered = rehearse_(nodes / 2);
    tuner_.record({true, entered}, Clock::now() - start);
}

}  // namespace coppice::detail
