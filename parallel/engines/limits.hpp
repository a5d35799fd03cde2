// The time limit, the node limit and the stop token of one search, shared by all its threads.
#pragma once

#include <coppice/parallel/engines/pace.hpp>

#include <atomic>

namespace coppice::detail {

class SearchLimits {
public:
    explicit SearchLimits(const Options& options)
        : options_(options), start_(options.time_limit ? Clock::now() : Clock::time_point()) {}

    bool need_polling() const { return options_.time_limit || options_.stop.stop_possible(); }

    void spend(std::uint64_t nodes) {
        if (options_.node_limit) spent_.fetch_add(nodes, std::memory_order_relaxed);
    }

    // Whether the search must end even though no further node is asked for.
    bool is_up() {
        if (options_.stop.stop_requested()) {
            halt(Status::stopped);
        } else if (options_.time_limit && Clock::now() - start_ >= *options_.time_limit) {
            halt(Status::time_limit);
        }
        return status() != Status::complete;
    }

    // How much of the slice may be walked: 0 once any limit is reached. Nothing is reserved, so
    // several threads may pass the node limit by a slice each, but never stop short of it.
    // Tentative nodes count against that limit, but do not end the search.
    Fuel allow(Fuel slice, std::uint64_t tentative = 0) {
        if (is_up()) return 0;
        if (!options_.node_limit) return slice;
        const std::uint64_t spent = spent_.load(std::memory_order_relaxed);
        if (spent >= *options_.node_limit) return halt(Status::node_limit);
        const std::uint64_t left = *options_.node_limit - spent;
        return static_cast<Fuel>(std::min<std::uint64_t>(slice, left - std::min(left, tentative)));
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

}  // namespace coppice::detail
