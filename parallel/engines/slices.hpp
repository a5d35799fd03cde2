// The pacer of every engine. It gives one walk its fuel in short slices, and between two it reads
// the limits and asks whether anyone needs a pause.
#pragma once

#include <coppice/parallel/engines/search_run.hpp>

namespace coppice::detail {

class Slices final : public Pacer {
public:
    enum class Size { one_node, timed, unbounded };

    Slices(SearchRun& run, const HeldTask& held, Size size, const Sharing* sharing = nullptr);

    Grant refuel(Request request) noexcept override;

    // At the end of the walk.
    void report(const Counts& counts);

    int number() const { return number_; }  // of its worker

private:
    Grant grant_for(Request request);
    Pause pause_for(const Request& request);
    Pause halt() const;
    Fuel next_size(Fuel stride);
    void search_batch(std::unique_ptr<Task> batch);
    void report_nodes(std::uint64_t total, bool to_observer);

    SearchRun& run_;
    const HeldTask& held_;
    const Size size_;
    const Sharing* const sharing_;
    const int number_;
    SearchRun::Worker& worker_;

    int count_ = 0;  // of the slices so far
    Pause last_pause_ = Pause::none;
    std::uint64_t reported_ = 0;
    std::uint64_t unobserved_ = 0;
    Clock::time_point began_;  // the last slice, or the walk
    Clock::time_point alone_until_;
    Clock::time_point undisturbed_until_;
};

}  // namespace coppice::detail
