#include <coppice/results/analysis/series.hpp>

#include <algorithm>
#include <cmath>

namespace coppice::results {
namespace {

Sample sample_of(const Record& record) {
    constexpr double least = 1e-12;  // a logarithm is taken of each value
    Sample sample{
        .outcome = outcome_of(record.status), .status = record.status, .round = record.round};
    for (const Metric& metric : all_metrics) {
        const std::optional<double> value = metric.value_in(record);
        if (!sample.has_failed() && value >= least) sample.values[metric] = value;
        sample.is_exact[metric] = metric.is_exact && metric.is_exact(record);
    }
    return sample;
}

Sample overall_of(const Cell& cell) {
    const std::map<int, Sample>& rounds = cell.rounds;
    Sample overall;
    std::size_t stops = 0;
    for (const auto& [round, sample] : rounds) {
        overall.outcome = std::max(overall.outcome, sample.outcome);
        stops += sample.is_stopped();
    }
    if (overall.has_failed()) return overall;
    if (cell.is_randomised && 2 * stops < rounds.size()) overall.outcome = Outcome::solved;
    for (const Metric& metric : all_metrics) {
        std::vector<double> values;
        for (const auto& [round, sample] : rounds) {
            if (sample.values[metric]) values.push_back(*sample.values[metric]);
        }
        if (values.empty()) continue;
        // A stop ends the rounds, and those never run might all have been like the least.
        const bool has_ended = overall.is_stopped() && !cell.is_randomised;
        overall.values[metric] = has_ended ? std::ranges::min(values) : median(values);
    }
    return overall;
}

void take_typical_round(Cell& cell, Records rounds) {
    std::erase_if(
        rounds, [&](const Record* one) { return outcome_of(one->status) != cell.overall.outcome; });
    if (rounds.empty()) return;
    std::ranges::stable_sort(rounds, {}, [](const Record* one) {
        return one->improvements.empty() ? 0 : one->improvements.back().seconds;
    });
    const Record& typical = *rounds[rounds.size() / 2];
    cell.status = typical.status;
    if (cell.overall.has_failed()) return;
    cell.objective = typical.objective;
    if (cell.objective) cell.improvements = typical.improvements;
    const std::optional<double>& seconds = cell.overall.values[time_metric];
    if (seconds && typical.seconds > seconds) {
        for (Improvement& one : cell.improvements) one.seconds *= *seconds / *typical.seconds;
    }
    std::erase_if(cell.improvements, [](const Improvement& one) { return one.seconds < 1e-12; });
}

std::vector<const Sample*> samples_of(const Series& series) {
    std::vector<const Sample*> samples;
    for (const auto& [instance, cell] : series.cells) {
        const bool has_all_rounds = cell.is_randomised ? !cell.overall.has_failed()
                                                       : cell.overall.outcome == Outcome::solved;
        if (series.cells.size() > 1 || !has_all_rounds) {
            samples.push_back(&cell.overall);
        } else {
            for (const auto& [round, sample] : cell.rounds) samples.push_back(&sample);
        }
    }
    return samples;
}

}  // namespace

bool Series::is_randomised() const {
    return std::ranges::any_of(cells, [](const auto& entry) { return entry.second.is_randomised; });
}

std::size_t Series::count(Outcome outcome) const {
    return std::ranges::count(cells, outcome,
                              [](const auto& entry) { return entry.second.overall.outcome; });
}

Series series_of(const Records& records, const std::map<std::string, Unit>& units) {
    Series series{records.front()->method};
    std::map<const Cell*, Records> rounds;
    for (const Record* record : records) {
        const Unit& unit = units.at(record->instance);
        Cell& cell = series.cells[unit.instance];
        cell.rounds[unit.earlier_rounds + record->round] = sample_of(*record);
        cell.is_randomised |= record->solver_seed.has_value();
        if (record->passes && unit.earlier_rounds + record->round == cell.rounds.begin()->first)
            cell.passes = *record->passes;
        if (record->ran_on_vectors()) series.vector_path = *record->vector_path;
        if (record->has_exact_nodes()) cell.exact_nodes = record->nodes;
        cell.sittings.insert(record->sitting.value_or(1));
        if (record->timed) cell.timed.insert(*record->timed);
        if (record->set_up_seconds && record->seconds > 0)
            cell.set_up_shares.push_back(*record->set_up_seconds / *record->seconds);
        rounds[&cell].push_back(record);
        const std::optional<Claim> claim = claim_of(*record);
        if (claim && std::ranges::count(cell.claims, *claim) == 0) cell.claims.push_back(*claim);
        if (record->start_up_seconds) series.start_up_seconds = record->start_up_seconds;
        series.instances_in_input =
            std::max(series.instances_in_input, record->instances_in_input.value_or(1));
    }
    for (auto& [instance, cell] : series.cells) {
        cell.overall = overall_of(cell);
        take_typical_round(cell, std::move(rounds[&cell]));
    }
    return series;
}

std::vector<RoundPair> pair_rounds(const Cell& one, const Cell& other) {
    const auto sample_in = [](const Cell& cell, int round, bool& stands_in) -> const Sample* {
        const auto later = cell.rounds.upper_bound(round);
        if (later == cell.rounds.begin()) return nullptr;
        const auto& [last_round, last] = *std::prev(later);
        stands_in = last_round != round;
        return stands_in && last.outcome == Outcome::solved ? nullptr : &last;
    };
    std::vector<RoundPair> pairs;
    for (const Cell* cell : {&one, &other}) {
        for (const auto& [round, sample] : cell->rounds) {
            if (cell != &one && one.rounds.contains(round)) continue;
            RoundPair& pair = pairs.emplace_back();
            pair.one = sample_in(one, round, pair.one_stands_in);
            pair.other = sample_in(other, round, pair.other_stands_in);
        }
    }
    return pairs;
}

std::vector<double> log_ratios_by_round(const Cell& one, const Cell& other, const Metric& metric) {
    std::vector<double> logs;
    for (const RoundPair& pair : pair_rounds(one, other)) {
        if (!pair.one || !pair.other || pair.one->is_stopped() || pair.other->is_stopped())
            continue;
        const auto ratio = ratio_of(pair.one->values[metric], pair.other->values[metric]);
        if (ratio) logs.push_back(std::log(*ratio));
    }
    return logs;
}

bool were_timed_apart(const Series& one, const Series& other) {
    return std::ranges::any_of(one.cells, [&](const auto& own) {
        const auto theirs = other.cells.find(own.first);
        return theirs != other.cells.end() && theirs->second.sittings != own.second.sittings;
    });
}

bool were_timed_unalike(const Cell& one, const Cell& other) {
    return (one.timed.contains(TimedAs::fresh) && other.timed.contains(TimedAs::repeated)) ||
           (one.timed.contains(TimedAs::repeated) && other.timed.contains(TimedAs::fresh));
}

bool were_timed_unalike(const Series& one, const Series& other) {
    return std::ranges::any_of(one.cells, [&](const auto& own) {
        const auto theirs = other.cells.find(own.first);
        return theirs != other.cells.end() && were_timed_unalike(own.second, theirs->second);
    });
}

std::optional<double> set_up_share_of(const Series& series) {
    double sum = 0;
    double count = 0;
    for (const auto& [instance, cell] : series.cells) {
        if (cell.set_up_shares.empty()) continue;
        sum += median(cell.set_up_shares);
        ++count;
    }
    return count == 0 ? std::nullopt : std::optional(sum / count);
}

Series restricted_to(const Instances& instances, Series series) {
    std::erase_if(series.cells, [&](const auto& cell) { return !instances.contains(cell.first); });
    return series;
}

std::vector<const Sample*> runs_of(const Series& series) {
    std::vector<const Sample*> runs;
    for (const auto& [instance, cell] : series.cells) {
        if (cell.is_randomised) {
            for (const auto& [round, sample] : cell.rounds) runs.push_back(&sample);
        } else {
            runs.push_back(&cell.overall);
        }
    }
    return runs;
}

std::size_t count_solved(const std::vector<const Sample*>& runs) {
    return std::ranges::count(runs, Outcome::solved, &Sample::outcome);
}

bool has_bounds_for_means(const Series& series) {
    return std::ranges::any_of(samples_of(series), &Sample::is_stopped);
}

GeometricMean mean_of(const Series& series, const Metric& metric) {
    GeometricMean mean;
    for (const Sample* sample : samples_of(series)) mean.add(sample->values[metric]);
    return mean;
}

GeometricMean mean_ratio_of(const Series& series, const Metric& metric, const Metric& divisor) {
    GeometricMean mean;
    for (const Sample* sample : samples_of(series)) {
        mean.add(ratio_of(sample->values[metric], sample->values[divisor]));
    }
    return mean;
}

std::optional<double> noise_of(const Series& series, const Metric& metric) {
    double squares = 0;
    double repeated = 0;
    for (const auto& [instance, cell] : series.cells) {
        GeometricMean rounds;
        for (const auto& [round, sample] : cell.rounds) rounds.add(sample.values[metric]);
        squares += std::pow(rounds.standard_error(), 2);
        repeated += rounds.count() > 1;
    }
    return repeated == 0 ? std::nullopt : std::optional(std::sqrt(squares) / repeated);
}

}  // namespace coppice::results
