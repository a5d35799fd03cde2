#include <coppice/parallel/engines/lineup.hpp>

#include <algorithm>
#include <utility>

namespace coppice::detail {

Job Lineup::open(std::unique_ptr<Task> root) {
    Job job{std::move(root)};
    if (ordered_) job.place = places_.emplace(places_.end());
    return job;
}

Job Lineup::split(Job& job, Cut cut) {
    Job right{job.task->split(cut), {}, job.holder};
    if (ordered_) {
        const std::scoped_lock lock(mutex_);
        right.place = places_.emplace(std::next(job.place));
        right.place->cancelled = is_cancelled(job);
    }
    return right;
}

void Lineup::retire(Job job) {
    if (!ordered_) return;
    const std::scoped_lock lock(mutex_);
    places_.erase(job.place);
}

void Lineup::put_back(Job job) {
    const std::scoped_lock lock(mutex_);
    if (is_cancelled(job)) {
        if (ordered_) places_.erase(job.place);
        return;
    }
    Place& place = ordered_ ? *job.place : places_.emplace_back();
    place.task = std::move(job.task);
    place.holder = job.holder;
}

std::optional<Job> Lineup::take_leftmost() {
    const std::scoped_lock lock(mutex_);
    const auto place = std::find_if(places_.begin(), places_.end(),
                                    [](const Place& each) { return each.task != nullptr; });
    if (place == places_.end()) return std::nullopt;
    Job job{std::move(place->task), {}, place->holder};
    if (ordered_) {
        job.place = place;
    } else {
        places_.erase(place);
    }
    return job;
}

bool Lineup::settle(Job& job, Step step, std::exception_ptr error) {
    if (error) end(job, {nullptr, std::move(error)});
    if (step == Step::hit) {
        end(job, {std::move(job.task), nullptr});
    } else if (job.task->open_nodes() > 0 && !is_cancelled(job)) {
        return true;
    }
    retire(std::move(job));
    return false;
}

void Lineup::end(const Job& job, Ending ending) {
    const std::scoped_lock lock(mutex_);
    if (is_cancelled(job)) return;
    ending_ = std::move(ending);
    if (!ordered_) ended_ = true;
    cancel_from(ordered_ ? std::next(job.place) : places_.begin());
}

void Lineup::fail(std::exception_ptr error) {
    const std::scoped_lock lock(mutex_);
    ending_ = {nullptr, std::move(error)};
    ended_ = true;
    cancel_from(places_.begin());
}

// Whatever follows a cancelled place was cancelled with it.
void Lineup::cancel_from(std::list<Place>::iterator place) {
    while (place != places_.end() && !place->cancelled.exchange(true)) {
        place = place->task ? places_.erase(place) : std::next(place);
    }
}

void Lineup::conclude(const Search& search, Status halt, Result& result) const {
    if (has_waiting()) {
        result.status = halt;
    } else if (ending_.error) {
        std::rethrow_exception(ending_.error);
    } else if (ending_.hit) {
        ending_.hit->publish();
        result.solutions = 1;
    }
    if (search.objective()) result.solutions = 1;
}

}  // namespace coppice::detail
