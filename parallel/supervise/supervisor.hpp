// Watches over a long search: reports its progress, and now and then has it pause, to write a
// checkpoint or to probe what is left.
#pragma once

#include <coppice/parallel/engines/observer.hpp>
#include <coppice/parallel/supervise/checkpointer.hpp>
#include <coppice/parallel/supervise/forecaster.hpp>

namespace coppice::detail {

class Supervisor final : public Observer {
public:
    // The first two must outlive it. `has_no_memory` may be empty: see Extras.
    Supervisor(Search& search, const Options& options, std::function<bool()> has_no_memory);

    std::unique_ptr<Task> start(Search& search) override;
    void at_pause(const TaskQueue& queue, const Totals& totals) override;
    void at_end(const TaskQueue& queue, Totals& totals) override;

private:
    void on_alarm(Clock::time_point now) override;

    Progress progress(Clock::time_point now) const { return {nodes, now - start_}; }
    bool is_time_to_probe(Clock::time_point now) const;
    void ask_about_memory();
    void report(Clock::time_point now);

    Search& search_;
    const Options& options_;
    std::optional<Checkpointer> checkpointer_;
    Forecaster forecaster_;
    bool forecasts_;
    std::function<bool()> has_no_memory_;  // until it has been asked

    std::mutex mutex_;
    Clock::time_point start_;
    Clock::time_point next_report_ = never;
    Clock::time_point next_save_ = never;
};

}  // namespace coppice::detail
