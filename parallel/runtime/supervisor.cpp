#include <coppice/parallel/runtime/supervisor.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {
namespace {

Clock::time_point later_by(Clock::duration wait) {
    const Clock::time_point now = Clock::now();
    return wait < Clock::time_point::max() - now ? now + wait : Clock::time_point::max();
}

}  // namespace

Supervisor::Supervisor(Search& search, const Options& options, bool is_in_place,
                       std::function<bool()> may_probe)
    : search_(search),
      options_(options),
      forecaster_(search),
      can_probe_(traits_of(options.engine).can_pause),
      may_probe_(std::move(may_probe)) {
    if (!options.checkpoint.empty()) checkpointer_.emplace(search, options, is_in_place);
}

std::unique_ptr<Task> Supervisor::start(Search& search) {
    std::unique_ptr<Task> work = checkpointer_ ? checkpointer_->start() : search.start();
    start_ = Clock::now();
    if (options_.on_progress) next_report_ = later_by(options_.progress_every);
    if (checkpointer_) next_save_ = later_by(options_.checkpoint_every);
    set_alarm(std::min(next_report_, next_save_));
    return work;
}

void Supervisor::on_alarm(Clock::time_point now) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return;
    if (now >= next_save_) want_pause(true);
    if (now >= next_report_) {
        // The report comes with the pause, unless that is a whole interval in coming.
        const bool is_late = now - next_report_ >= options_.progress_every;
        const bool probes = is_time_to_probe(now);
        if (probes) want_pause(true);
        if (!probes || is_late) report(now);
    }
    set_alarm(wants_pause() && options_.on_progress ? later_by(options_.progress_every)
              : wants_pause()                       ? never
                                                    : std::min(next_report_, next_save_));
}

void Supervisor::at_pause(const TaskQueue& queue, const Result& counts) {
    const Clock::time_point now = Clock::now();
    if (now >= next_save_) {
        checkpointer_->save(queue, counts, now - start_);
        next_save_ = later_by(options_.checkpoint_every);
    }
    if (now >= next_report_) {
        if (is_time_to_probe(now)) forecaster_.probe(queue.waiting(), effort(now));
        report(now);
    }
    want_pause(false);
    set_alarm(std::min(next_report_, next_save_));
}

void Supervisor::at_end(const TaskQueue& queue, Result& counts) {
    if (!checkpointer_) return;
    checkpointer_->save(queue, counts, Clock::now() - start_);
    const Checkpoint& earlier = checkpointer_->earlier();
    counts.nodes += earlier.nodes;
    counts.solutions = add_solutions(counts.solutions, earlier.solutions);
    counts.earlier_nodes = earlier.nodes;
    counts.earlier_seconds = static_cast<double>(earlier.milliseconds) / 1000;
    counts.checkpoint_error = checkpointer_->finish();
}

void Supervisor::give_up_pausing() {
    const std::scoped_lock lock(mutex_);
    can_probe_ = false;
    want_pause(false);
}

bool Supervisor::is_time_to_probe(Clock::time_point now) {
    if (can_probe_ && may_probe_) can_probe_ = std::exchange(may_probe_, nullptr)();
    return can_probe_ && forecaster_.is_stale(effort(now));
}

void Supervisor::report(Clock::time_point now) {
    const Effort so_far = effort(now);
    SearchProgress progress{so_far.nodes, std::chrono::duration<double>(so_far.time).count(),
                            search_.objective()};
    std::uint64_t earlier_nodes = 0;
    if (checkpointer_) {
        earlier_nodes = checkpointer_->earlier().nodes;
        progress.seconds += static_cast<double>(checkpointer_->earlier().milliseconds) / 1000;
        progress.checkpoint_error = checkpointer_->last_error();
    }
    progress.nodes += earlier_nodes;
    progress.forecast = forecaster_.forecast(so_far, earlier_nodes);
    options_.on_progress(progress);
    next_report_ = later_by(options_.progress_every);
}

}  // namespace coppice::detail
