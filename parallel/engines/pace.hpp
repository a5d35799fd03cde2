// How long a worker walks between two looks at the rest of the world, and the limits it looks at.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <utility>

namespace coppice::detail {

using Clock = std::chrono::steady_clock;

// Users have nothing to tune. Tests shrink these, so that small trees are shared out too.
struct Tuning {
    Clock::duration slice = std::chrono::microseconds(20);
    Fuel largest_slice = 2048;
    Clock::duration alone = std::chrono::microseconds(100);  // before any other thread is woken
    int slices_per_turn = 16;  // for `first`: after a turn, a worker moves to the leftmost task
};

// A node can take 2 ns or 2 ms, so each slice is sized by how long the last one took.
inline Fuel next_slice(Fuel last, Clock::duration took, const Tuning& tuning) {
    if (2 * took < tuning.slice) return std::min(2 * last, tuning.largest_slice);
    if (took > 2 * tuning.slice) return std::max<Fuel>(1, last * tuning.slice / took);
    return last;
}

class Limits {
public:
    explicit Limits(const Options& options)
        : options_(options), start_(options.time_limit ? Clock::now() : Clock::time_point()) {}

    bool need_polling() const { return options_.time_limit || options_.stop.stop_possible(); }

    void spend(std::uint64_t nodes) {
        if (options_.node_limit) spent_.fetch_add(nodes, std::memory_order_relaxed);
    }

    // How much of the slice may be walked: 0 once any limit is reached. Nothing is reserved, so
    // several threads may pass the node limit by a slice each, but never stop short of it.
    Fuel allow(Fuel slice) {
        if (status() != Status::complete) return 0;
        if (options_.stop.stop_requested()) return halt(Status::stopped);
        if (options_.time_limit && Clock::now() - start_ >= *options_.time_limit) {
            return halt(Status::time_limit);
        }
        if (!options_.node_limit) return slice;
        const std::uint64_t spent = spent_.load(std::memory_order_relaxed);
        if (spent >= *options_.node_limit) return halt(Status::node_limit);
        return static_cast<Fuel>(std::min<std::uint64_t>(slice, *options_.node_limit - spent));
    }

    // The first limit that was reached, or `complete`.
    Status status() const { return status_.load(std::memory_order_relaxed); }

    // Returns the fuel that is allowed from now on.
    Fuel halt(Status reason) {
        Status running = Status::complete;
        status_.compare_exchange_strong(running, reason);
        return 0;
    }

private:
    const Options& options_;
    const Clock::time_point start_;
    std::atomic<Status> status_ = Status::complete;
    std::atomic<std::uint64_t> spent_ = 0;
};

// Enters at most `nodes` nodes.
inline Step advance_by(Task& task, Fuel nodes) {
    struct OneSlice final : Pacer {
        Fuel left = 0;
        Fuel refuel() override { return std::exchange(left, 0); }
    } pacer;
    pacer.left = nodes;
    return task.advance(pacer);
}

}  // namespace coppice::detail
