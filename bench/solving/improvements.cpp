#include <coppice/bench/solving/improvements.hpp>
#include <coppice/bench/solving/solve.hpp>

#include <algorithm>

namespace coppice::bench {
namespace {

constexpr std::size_t most_improvements = 48;

// The one that a log scale of time shows for the shortest stretch.
void drop_briefest(std::vector<results::Improvement>& all) {
    const auto briefest = std::ranges::min_element(
        all.begin() + 1, all.end() - 1, {},
        [](const results::Improvement& one) { return (&one + 1)->seconds / one.seconds; });
    all.erase(briefest);
}

}  // namespace

std::unique_ptr<detail::Task> ImprovementLog::start(detail::Search& search) {
    search_ = &search;
    set_alarm(made_);
    return search.root();
}

void ImprovementLog::at_end(const detail::TaskQueue& /*queue*/, detail::Totals& /*totals*/) {
    on_alarm(detail::Clock::now());
}

void ImprovementLog::on_alarm(detail::Clock::time_point /*now*/) {
    const auto is_news = [this](std::optional<detail::ObjectiveCode> objective) {
        return objective && (!has_any_ || *objective != last_);
    };
    if (!is_news(search_->findings.code())) return;
    // Another thread may have noted a better one meanwhile, so both are read again.
    const std::scoped_lock lock(mutex_);
    const std::optional<detail::ObjectiveCode> objective = search_->findings.code();
    if (!is_news(objective)) return;
    improvements_.push_back({std::chrono::duration<double>(detail::Clock::now() - made_).count(),
                             objective_of(search_->findings, *objective)});
    if (improvements_.size() > most_improvements) drop_briefest(improvements_);
    last_ = *objective;
    has_any_ = true;
}

}  // namespace coppice::bench
