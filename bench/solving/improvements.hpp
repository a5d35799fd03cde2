// When a search for the best found each better solution.
#pragma once

#include <coppice/parallel/engines/observer.hpp>
#include <coppice/results/model/record.hpp>

#include <mutex>

namespace coppice::bench {

// It looks between slices, so a time is late by a slice at most. Its clock starts when it is made.
class ImprovementLog final : public detail::Observer {
public:
    std::unique_ptr<detail::Task> start(detail::Search& search) override;
    void at_end(const detail::TaskQueue& queue, detail::Totals& totals) override;

    // A few dozen at most, with the first and the last.
    const std::vector<results::Improvement>& improvements() const { return improvements_; }

private:
    void on_alarm(detail::Clock::time_point now) override;

    const detail::Clock::time_point made_ = detail::Clock::now();
    const detail::Search* search_ = nullptr;
    std::atomic<detail::ObjectiveCode> last_ = 0;
    std::atomic<bool> has_any_ = false;
    std::mutex mutex_;
    std::vector<results::Improvement> improvements_;
};

}  // namespace coppice::bench
