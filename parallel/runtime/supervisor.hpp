// Watches over a long search: reports its progress, and now and then has it pause, to write a
// checkpoint or to probe what is left.
#pragma once

#include <coppice/parallel/analysis/forecaster.hpp>
#include <coppice/parallel/checkpoint/checkpointer.hpp>
#include <coppice/parallel/runtime/observer.hpp>

namespace coppice::detail {

class Supervisor final : public Observer {
public:
    // The first two must outlive it. `may_probe` may be empty: see run_supervised.
    Supervisor(Search& search, const Options& options, bool is_in_place,
               std::function<bool()> may_probe);

    std::unique_ptr<Task> start(Search& search) override;
    void at_pause(const TaskQueue& queue, const Result& counts) override;
    void at_end(const TaskQueue& queue, Result& counts) override;
    void give_up_pausing() override;

private:
    void on_alarm(Clock::time_point now) override;

    Effort effort(Clock::time_point now) const { return {nodes, now - start_}; }
    bool is_time_to_probe(Clock::time_point now);
    void report(Clock::time_point now);

    Search& search_;
    const Options& options_;
    std::optional<Checkpointer> checkpointer_;
    Forecaster forecaster_;
    bool can_probe_;
    std::function<bool()> may_probe_;  // until it has been asked

    std::mutex mutex_;
    Clock::time_point start_;
    Clock::time_point next_report_ = never;
    Clock::time_point next_save_ = never;
};

}  // namespace coppice::detail
