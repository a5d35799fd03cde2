#include <coppice/results/tables/case_section.hpp>
#include <coppice/results/tables/cells.hpp>
#include <coppice/results/tables/sentences.hpp>
#include <coppice/results/tables/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace coppice::results {
namespace {

using Contests = std::vector<Contest>;

// Past this, an overview shows parallel search at one point of a sweep only.
constexpr std::size_t most_parallel_rows = 16;

std::size_t rows_in(const Contests& contests) {
    std::size_t rows = 0;
    for (const Contest& contest : contests) rows += 1 + contest.comparisons.size();
    return rows;
}

// The columns that every table starts with. The baseline's own row has no comparison.
Row start_row(std::string name, const Series& series, const Comparison* comparison) {
    Row row{std::move(name), solved_cell(series), time_cell(summarise(series))};
    if (comparison) {
        row.insert(row.end(),
                   {ratio_cell(*comparison, comparison->speedup), interval_cell(*comparison),
                    ratio_cell(*comparison, comparison->total_speedup)});
    }
    row.resize(6);
    return row;
}

std::string verdict_cell(const Comparison* comparison) {
    return comparison ? std::string(name_of(comparison->verdict)) : "baseline";
}

Row strategy_row(const Series& series, const Comparison* comparison) {
    const Summary summary = summarise(series);
    Row row = start_row(series.method.strategy, series, comparison);
    row.insert(row.end(), {nodes_cell(summary),
                           comparison ? ratio_cell(*comparison, comparison->node_ratio) : "",
                           time_per_node_cell(summary), verdict_cell(comparison)});
    return row;
}

Row parallel_row(const Series& series, const Comparison* comparison) {
    const Method& method = series.method;
    Row row = start_row(
        describe_engine(method) + (method.ranks ? ", " + counted(*method.ranks, "rank") : ""),
        series, comparison);
    row.insert(row.begin() + 1, fmt::to_string(method.threads.value_or(1)));
    row.insert(row.end(),
               {comparison ? efficiency_cell(*comparison) : "",
                comparison ? extra_nodes_cell(*comparison) : "", verdict_cell(comparison)});
    return row;
}

// The setting that a contest of strategies was held in. An outside program has none of its own.
std::string setting_of(const Contest& contest) {
    const Method& method = contest.baseline->method;
    return describe_setting(is_program(method) ? contest.comparisons[0].candidate->method : method);
}

std::string joined(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + ", " + second;
}

// What the contests have in common goes in the caption, and the rest in headings between the rows.
Table table_of(const Contests& contests, Axis axis) {
    const bool of_strategies = axis == Axis::strategy;
    const auto fixed = [&](const Contest& contest) {
        return of_strategies ? setting_of(contest) : contest.baseline->method.strategy;
    };
    const bool is_shared = std::ranges::all_of(
        contests, [&](const Contest& contest) { return fixed(contest) == fixed(contests[0]); });
    Table table{.caption =
                    joined(of_strategies ? "Strategies" : "In parallel",
                           !is_shared ? "" : (of_strategies ? "" : "with ") + fixed(contests[0]))};
    table.header = of_strategies ? Row{"strategy", "solved", "time",  "speedup",  "95% range",
                                       "total",    "nodes",  "fewer", "per node", "verdict"}
                                 : Row{"engine",    "threads", "solved",     "time",   "speedup",
                                       "95% range", "total",   "efficiency", "+nodes", "verdict"};
    const auto row_of = of_strategies ? strategy_row : parallel_row;
    for (const Contest& contest : contests) {
        const std::string heading = joined(contest.point->label, is_shared ? "" : fixed(contest));
        if (!heading.empty()) table.rows.push_back({heading});
        table.rows.push_back(row_of(*contest.baseline, nullptr));
        for (const Comparison& comparison : contest.comparisons) {
            table.rows.push_back(row_of(*comparison.candidate, &comparison));
        }
    }
    return table;
}

// One line a strategy: what its first engine gained with the most workers.
Table gains_table(const Contests& contests) {
    Table table{.caption = joined("In parallel, the other strategies, each against itself",
                                  contests[0].point->label),
                .header = {"strategy", "time", "speedup", "95% range", "efficiency", "verdict"}};
    for (const Contest& contest : contests) {
        const Comparison& widest = contest.comparisons.back();
        table.rows.push_back({describe(widest.candidate->method),
                              time_cell(summarise(*widest.candidate)),
                              ratio_cell(widest, widest.speedup), interval_cell(widest),
                              efficiency_cell(widest), verdict_cell(&widest)});
    }
    return table;
}

// Whatever was measured at the points that have no contest.
Table lone_table(const Study& study, const std::set<const Point*>& shown) {
    Table table{.caption = "Nothing to compare with",
                .header = {"strategy", "solved", "time", "nodes", "per node"}};
    for (const Point& point : study.points) {
        if (shown.contains(&point)) continue;
        if (!point.label.empty()) table.rows.push_back({point.label});
        for (const Series& series : point.series) {
            const Summary summary = summarise(series);
            table.rows.push_back({describe(series.method), solved_cell(series), time_cell(summary),
                                  nodes_cell(summary), time_per_node_cell(summary)});
        }
    }
    return table;
}

std::string subtitle_of(const Study& study) {
    std::size_t instances = 0;
    for (const Point& point : study.points) instances += point.instances;
    std::string subtitle = fmt::format("{}, {}", study.spec.kernel, study.spec.goal);
    if (study.points.empty()) return subtitle;
    if (study.family) subtitle += ", " + *study.family;
    for (const auto& setting : study.points.front().parameters) {
        const bool is_fixed = std::ranges::all_of(study.points, [&](const Point& point) {
            return std::ranges::count(point.parameters, setting) > 0;
        });
        if (is_fixed) subtitle += fmt::format(", {}={}", setting.first, setting.second);
    }
    return subtitle + ", " + counted(instances, "instance");
}

bool has_program(const Study& study) {
    return std::ranges::any_of(study.points, [](const Point& point) {
        return std::ranges::any_of(point.series, is_program, &Series::method);
    });
}

// Everything but the tables of the contests and the conclusion about them.
void finish(Section& section, const Study& study, const std::vector<const Contests*>& shown) {
    section.title = study.spec.name;
    section.subtitle = subtitle_of(study);
    std::set<const Point*> points;
    std::vector<const Comparison*> comparisons;
    for (const Contests* contests : shown) {
        for (const Contest& contest : *contests) {
            points.insert(contest.point);
            for (const Comparison& one : contest.comparisons) comparisons.push_back(&one);
        }
    }
    section.tables.push_back(lone_table(study, points));
    std::erase_if(section.tables, [](const Table& table) { return table.rows.empty(); });
    section.notes = notes_on(comparisons);
    if (has_program(study)) {
        section.notes.emplace_back("An outside program's time includes starting its process.");
    }
    if (study.points.empty()) {
        section.conclusion = "Nothing has been measured yet.";
    } else if (points.empty()) {
        section.conclusion = "There is no contest: " + lone_clause(study.points.back()) + '.';
    }
}

// The contest that the conclusion is about: at the last point that can carry a verdict.
const Contest* deciding(const Contests& contests, const std::string& strategy = "") {
    const auto merit = [&](const Contest& contest) {
        const bool has_interval = std::ranges::any_of(
            contest.comparisons, [](const Comparison& c) { return c.interval.has_value(); });
        return std::tuple(contest.baseline->method.strategy == strategy, has_interval,
                          contest.point);
    };
    return contests.empty() ? nullptr : &*std::ranges::max_element(contests, {}, merit);
}

std::string place_of(const Contest& contest) {
    return contest.point->label.empty() ? "" : "At " + contest.point->label + ", ";
}

std::string strategy_sentence(const Contest& contest) {
    std::string sentence = place_of(contest) + strategy_clause(contest) + '.';
    const auto opens_it = [&](const Series& series) {
        return sentence.starts_with(series.method.strategy + ' ');
    };
    if (std::ranges::none_of(contest.point->series, opens_it)) {
        sentence.front() = static_cast<char>(std::toupper(sentence.front()));
    }
    return sentence;
}

std::string parallel_sentence(const Contest& contest) {
    const std::string place = place_of(contest);
    return fmt::format("{}{} {}, {}.", place, place.empty() ? "With" : "with",
                       contest.baseline->method.strategy, parallel_clause(contest));
}

// One sentence in all, where the parallel contest is about the same strategy and point.
void add_to_conclusion(Section& section, const Contest& parallel, const Contest* ladder,
                       const std::string& best) {
    if (ladder && leader_of(*ladder) && ladder->point == parallel.point &&
        parallel.baseline->method.strategy == best) {
        section.conclusion.back() = ';';
        section.conclusion += " in parallel, " + parallel_clause(parallel) + '.';
    } else {
        section.conclusion += (ladder ? " " : "") + parallel_sentence(parallel);
    }
}

Contests plainest_strategy_contests(const Study& study) {
    Contests contests = contests_of(study, Axis::strategy);
    std::erase_if(contests, [](const Contest& contest) {
        return std::ranges::count(ladder_of(*contest.point), contest.baseline) == 0;
    });
    return contests;
}

std::string best_strategy(const Contests& ladders) {
    const Contest* contest = deciding(ladders);
    if (!contest) return "";
    if (const Comparison* leader = leader_of(*contest)) return leader->candidate->method.strategy;
    // With no verdict to go by, the best guess.
    const Comparison& best =
        *std::ranges::max_element(contest->comparisons, {}, &Comparison::speedup);
    const bool is_ahead = best.speedup > 1 && best.candidate_solved >= best.baseline_solved &&
                          !best.candidate->disqualified;
    return (is_ahead ? best.candidate : contest->baseline)->method.strategy;
}

}  // namespace

Section section_along(const Study& study, Axis axis, const Contests& contests) {
    Section section;
    if (!contests.empty()) section.tables.push_back(table_of(contests, axis));
    if (!contests.empty() && axis == Axis::strategy) {
        const Contest& contest = *deciding(contests);
        section.conclusion = strategy_sentence(contest);
    } else if (!contests.empty()) {
        const std::string best = best_strategy(plainest_strategy_contests(study));
        section.conclusion = parallel_sentence(*deciding(contests, best));
    }
    finish(section, study, {&contests});
    return section;
}

std::vector<Contest> parallel_highlights(const Study& study) {
    Contests contests = contests_of(study, Axis::threads);
    const std::string best = best_strategy(plainest_strategy_contests(study));
    if (contests.empty() || best.empty()) return contests;
    const Contest& chosen = *deciding(contests, best);
    for (Contest& contest : contests) {
        if (contest.baseline->method.strategy == chosen.baseline->method.strategy) continue;
        const std::string first = describe_engine(contest.comparisons[0].candidate->method);
        std::erase_if(contest.comparisons, [&](const Comparison& comparison) {
            return describe_engine(comparison.candidate->method) != first;
        });
    }
    return contests;
}

Section overview_of(const Study& study) {
    const Contests ladders = plainest_strategy_contests(study);
    Contests parallel = parallel_highlights(study);
    // Without a sequential search, each axis has contests that the other lacks.
    const auto lacks_sequential = [](const Contest& c) { return is_parallel(c.baseline->method); };
    const Contests engines = std::ranges::all_of(parallel, lacks_sequential)
                                 ? contests_of(study, Axis::engine)
                                 : Contests();
    Section section;
    if (const Contest* contest = deciding(ladders)) {
        section.tables.push_back(table_of(ladders, Axis::strategy));
        section.conclusion = strategy_sentence(*contest);
    }
    Contests others;
    const std::string best = best_strategy(ladders);
    if (const Contest* contest = deciding(parallel.empty() ? engines : parallel, best)) {
        add_to_conclusion(section, *contest, deciding(ladders), best);
        const Point* point = contest->point;
        const std::string strategy = contest->baseline->method.strategy;
        const auto is_other = [&](const Contest& c) {
            return c.baseline->method.strategy != strategy;
        };
        for (const Contest& other : parallel) {
            if (other.point != point || !is_other(other)) continue;
            others.push_back({point, other.baseline, {other.comparisons.back()}});
        }
        std::erase_if(parallel, is_other);
        if (rows_in(parallel) > most_parallel_rows) {
            std::erase_if(parallel, [&](const Contest& other) { return other.point != point; });
        }
    }
    if (!parallel.empty()) section.tables.push_back(table_of(parallel, Axis::threads));
    if (!others.empty()) section.tables.push_back(gains_table(others));
    if (!engines.empty()) section.tables.push_back(table_of(engines, Axis::engine));
    finish(section, study, {&ladders, &parallel, &others, &engines});
    return section;
}

}  // namespace coppice::results
