#include <coppice/parallel/engines/slices.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

constexpr int many_slices = 1 << 30;
constexpr int slices_between_reports = 16;  // all threads write to one counter

}  // namespace

Slices::Slices(SearchRun& run, const HeldTask& held, Size size, const Sharing* sharing)
    : run_(run),
      held_(held),
      size_(size),
      sharing_(sharing),
      number_(run.worker_number()),
      worker_(run.worker(number_)),
      began_(run.observer_ != nullptr ? Clock::now() : Clock::time_point()) {}

// The observer runs the user's callback.
Grant Slices::refuel(Request request) noexcept try {
    return grant_for(std::move(request));
} catch (...) {
    run_.queue_.fail(std::current_exception());
    return {0, Pause::for_good};
}

Grant Slices::grant_for(Request request) {
    report_nodes(request.nodes, count_ < 2 || count_ % slices_between_reports == 0);
    if (request.batch) search_batch(std::move(request.batch));
    const bool is_cancelled = run_.queue_.is_cancelled(held_);
    if (request.stride == 0)
        return {0, is_cancelled || run_.limits_.is_up() ? halt() : Pause::none};
    if (size_ == Size::one_node && count_ > 0) return {0, Pause::to_list};

    const Fuel slice = std::max(next_size(request.stride), request.least);
    const Fuel fuel = run_.limits_.allow(slice, request.tentative);
    if (fuel == 0 || is_cancelled) return {0, halt()};
    // Every walk gets one slice, so no run of pauses can stall the search.
    last_pause_ = count_ > 0 ? pause_for(request) : Pause::none;
    if (last_pause_ != Pause::none) return {0, last_pause_};
    count_ = std::min(count_ + 1, many_slices);
    return {fuel};
}

Pause Slices::pause_for(const Request& request) {
    if (request.heeds <= Pause::to_look && run_.wants_pause() && began_ >= undisturbed_until_) {
        return Pause::to_look;
    }
    const bool may_share =
        request.heeds <= Pause::to_share && sharing_ != nullptr && began_ >= alone_until_;
    return may_share && sharing_->wants_pause(count_) ? Pause::to_share : Pause::none;
}

// A rank is also halted to send its work elsewhere.
Pause Slices::halt() const {
    const bool is_recalled = run_.search_.plan().travels && !run_.queue_.is_cancelled(held_);
    return is_recalled ? Pause::to_halt : Pause::for_good;
}

Fuel Slices::next_size(Fuel stride) {
    if (size_ != Size::timed) return size_ == Size::one_node ? 1 : Fuel{1} << 60;
    const Clock::time_point now = Clock::now();
    if (count_ > 0) {
        worker_.slice = next_slice(worker_.slice, now - began_, run_.tuning_, stride);
    } else if (run_.observer_ != nullptr) {
        // The time so far went on a replay, which a pause may make necessary again.
        undisturbed_until_ = now + (now - began_);
        if (!run_.tuning_.is_eager) alone_until_ = now + 8 * (now - began_);
    }
    began_ = now;
    if (run_.observer_ != nullptr) run_.observer_->tick(now);
    return worker_.slice;
}

// On a level of leaves, storing a node costs more than searching it. The walk then shares nothing
// for a while, which keeps the loss to a few percent.
void Slices::search_batch(std::unique_ptr<Task> batch) {
    HeldTask left = run_.queue_.open_left_of(held_, std::move(batch));
    if (last_pause_ == Pause::to_look) {
        run_.observer_->give_up_pausing();
        return run_.walk_to_end(std::move(left));
    }
    const Clock::time_point stored = Clock::now();
    const Clock::duration storing = stored - began_;
    sharing_->search_batch(std::move(left));
    began_ = Clock::now();
    if (began_ - stored < 8 * storing) alone_until_ = began_ + 32 * storing;
}

void Slices::report(const Counts& counts) {
    report_nodes(counts.nodes, true);
    add_to(worker_.counts, Counts{0, counts.vector_nodes, counts.solutions});
}

// After an error, a task may count fewer nodes than it has reported.
void Slices::report_nodes(std::uint64_t total, bool to_observer) {
    const std::uint64_t nodes = total - std::min(reported_, total);
    reported_ += nodes;
    worker_.counts.nodes += nodes;
    run_.limits_.spend(nodes);
    unobserved_ += nodes;
    if (to_observer && run_.observer_ != nullptr) {
        run_.observer_->nodes.fetch_add(std::exchange(unobserved_, 0), std::memory_order_relaxed);
    }
}

}  // namespace coppice::detail
