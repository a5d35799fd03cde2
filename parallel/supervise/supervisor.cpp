#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/supervise/supervisor.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {
namespace {

Clock::time_point later_by(Clock::duration wait) {
    const Clock::time_point now = Clock::now();
    return wait < Clock::time_point::max() - now ? now + wait : Clock::time_point::max();
}

// A forecast needs a pause, which must not change node counts that would have repeated. And it
// could tell nothing of the passes to come.
bool can_forecast(const Search& search, Engine engine) {
    if (search.passes) return false;
    const bool pauses_matter = search.traits().pauses_matter || search.merges();
    return traits_of(engine).can_pause && !(pauses_matter && search.repeats_nodes(engine));
}

}  // namespace

Supervisor::Supervisor(Search& search, const Options& options, std::function<bool()> has_no_memory)
    : search_(search),
      options_(options),
      forecaster_(search),
      forecasts_(options.forecast && options.on_progress && can_forecast(search, options.engine)),
      has_no_memory_(std::move(has_no_memory)) {}

std::unique_ptr<Task> Supervisor::start(Search& search) {
    if (!options_.checkpoint.empty()) {
        checkpointer_.emplace(search, options_);
        has_no_memory_ = nullptr;  // it has made that test
    } else if (forecasts_ && !has_no_memory_) {
        require_no_memory(search, "a forecast");
    }
    std::unique_ptr<Task> work = checkpointer_ ? checkpointer_->work() : search.root();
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
        // With no other worker, there is no need for a pause, which may itself upset a memory.
        if (!traits_of(options_.engine).is_parallel) ask_about_memory();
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

void Supervisor::at_pause(const TaskQueue& queue, const Totals& totals) {
    const Clock::time_point now = Clock::now();
    if (now >= next_save_) {
        checkpointer_->save(queue, totals, now - start_);
        // However short the interval or slow the disk, most of the time goes to the search.
        next_save_ = later_by(
            std::max<Clock::duration>(options_.checkpoint_every, 4 * (Clock::now() - now)));
    }
    if (now >= next_report_) {
        ask_about_memory();
        if (is_time_to_probe(now)) forecaster_.probe(queue.waiting(), progress(now));
        report(now);
    }
    want_pause(false);
    set_alarm(std::min(next_report_, next_save_));
}

void Supervisor::at_end(const TaskQueue& queue, Totals& totals) {
    if (!checkpointer_) return;
    checkpointer_->save(queue, totals, Clock::now() - start_);
    const Checkpoint& earlier = checkpointer_->earlier();
    totals.nodes += earlier.nodes;
    totals.solutions = add_counts(totals.solutions, earlier.solutions);
    totals.earlier_nodes = earlier.nodes;
    totals.earlier_seconds = static_cast<double>(earlier.milliseconds) / 1000;
    totals.checkpoint_error = checkpointer_->finish();
}

bool Supervisor::is_time_to_probe(Clock::time_point now) const {
    return forecasts_ && !has_given_up() && forecaster_.is_stale(progress(now));
}

void Supervisor::ask_about_memory() {
    if (forecasts_ && has_no_memory_) forecasts_ = std::exchange(has_no_memory_, nullptr)();
}

void Supervisor::report(Clock::time_point now) {
    const Progress so_far = progress(now);
    SearchProgress news{so_far.nodes, std::chrono::duration<double>(so_far.time).count()};
    const std::optional<ObjectiveCode> best = search_.findings.code();
    if (!search_.findings.has_real_objective) {
        news.objective = best;
    } else if (best) {
        news.real_objective = real_of(*best);
    }
    std::uint64_t earlier_nodes = 0;
    if (checkpointer_) {
        earlier_nodes = checkpointer_->earlier().nodes;
        news.seconds += static_cast<double>(checkpointer_->earlier().milliseconds) / 1000;
        news.checkpoint_error = checkpointer_->last_error();
    }
    news.nodes += earlier_nodes;
    news.forecast = forecaster_.forecast(so_far, earlier_nodes);
    options_.on_progress(news);
    next_report_ = later_by(options_.progress_every);
}

}  // namespace coppice::detail
