#include <coppice/base/names.hpp>
#include <coppice/bench/run/added_rounds.hpp>
#include <coppice/results/analysis/analysis.hpp>

#include <algorithm>

namespace coppice::bench {

AddedRounds::AddedRounds(const Plan& plan, const PendingMeasurements& pending)
    : plan_(plan), pending_(pending), costs_(plan.cells.size()) {}

double AddedRounds::seconds_spent() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void AddedRounds::recall(const results::Record& record) {
    if (const std::optional<std::size_t> cell = pending_.find_cell(record.key())) {
        costs_[*cell] =
            record.seconds.value_or(0) * static_cast<double>(record.iterations.value_or(1));
    }
}

int AddedRounds::last_round_of(const Positions& cells) const {
    int last = 0;
    for (const std::uint32_t cell : cells) last = std::max(last, pending_.last_round(cell));
    return last;
}

void AddedRounds::finish_begun(const Measure& measure) const {
    for (std::size_t first = 0; first < plan_.cells.size();) {
        const Positions cells =
            plan_.cells_at_point_of(plan_.instances[plan_.cells[first].instance]);
        for (int round = 1; round <= last_round_of(cells); ++round) measure(cells, round);
        first += cells.size();
    }
}

bool AddedRounds::add_one(const Positions& cells, double budget_seconds,
                          const Measure& measure) const {
    const int round = last_round_of(cells) + 1;
    double end = seconds_spent();
    bool any_due = false;
    for (const std::uint32_t cell : cells) {
        if (!pending_.is_due(cell, round)) continue;
        any_due = true;
        end += costs_[cell];
    }
    const std::uint64_t records = pending_.entered() + pending_.unplanned() + cells.size();
    if (!any_due || end > budget_seconds || round > max_rounds || records > max_measurements)
        return false;
    measure(cells, round);
    return true;
}

bool AddedRounds::add(const results::Run& run, const Measure& measure) const {
    const results::StoppingRule& rule = run.manifest.stopping_rule.value();
    const results::Analysis analysis =
        analyse(run, {.metric = &find_named("metric", rule.metric, results::all_metrics)});
    std::vector<std::pair<Positions, int>> wanted;
    for (const results::CaseAnalysis& one : analysis.cases) {
        for (const results::Precision& precision : one.precision) {
            const PlannedInstance* instance =
                pending_.find_instance(precision.point->series.front().cells.begin()->first);
            if (instance)
                wanted.emplace_back(plan_.cells_at_point_of(*instance), precision.rounds_to_add());
        }
    }
    // The points take turns, so that a budget that runs out has been shared among them.
    bool has_added = false;
    while (!wanted.empty()) {
        for (auto& [cells, rounds] : wanted) {
            const bool is_added = rounds > 0 && add_one(cells, rule.budget_seconds, measure);
            rounds = is_added ? rounds - 1 : 0;
            has_added |= is_added;
        }
        std::erase_if(wanted, [](const auto& point) { return point.second == 0; });
    }
    return has_added;
}

}  // namespace coppice::bench
