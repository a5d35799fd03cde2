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
        if (options_.node_limit || pass_end_) spent_.fetch_add(nodes, std::memory_order_relaxed);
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
        if (options_.node_limit && spent() >= *options_.node_limit) return halt(Status::node_limit);
        const std::optional<std::uint64_t> left = nodes_left();
        if (!left) return slice;
        return static_cast<Fuel>(
            std::min<std::uint64_t>(slice, *left - std::min(*left, tentative)));
    }

    std::optional<std::uint64_t> nodes_left() const {
        if (!options_.node_limit && !pass_end_) return std::nullopt;
        const std::uint64_t end =
            std::min(options_.node_limit.value_or(UINT64_MAX), pass_end_.value_or(UINT64_MAX));
        return end - std::min(end, spent());
    }

    // The end of a pass halts the tasks as the node limit does, but leaves the status as it is.
    void end_pass_at(std::optional<std::uint64_t> nodes) { pass_end_ = nodes; }
    bool has_ended_pass() const { return pass_end_ && spent() >= *pass_end_; }

    // The first limit that was reached, or `complete`.
    Status status() const { return status_.load(std::memory_order_relaxed); }

    // Returns the fuel that is allowed from now on.
    Fuel halt(Status reason) {
        Status running = Status::complete;
        status_.compare_exchange_strong(running, reason);
        return 0;
    }

private:
    std::uint64_t spent() const { return spent_.load(std::memory_order_relaxed); }

    const Options& options_;
    const Clock::time_point start_;
    std::atomic<Status> status_ = Status::complete;
    std::atomic<std::uint64_t> spent_ = 0;
    std::optional<std::uint64_t> pass_end_;
};

}  // namespace coppice::detail
