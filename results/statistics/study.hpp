// A run's records, sorted into the shape that tables and plots want:
// case -> point of the sweep -> method -> instance -> round.
#pragma once

#include <coppice/results/run.hpp>
#include <coppice/results/statistics/inference.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace coppice::results {

// From best to worst.
enum class Outcome { solved, stopped, failed };

Outcome outcome_of(Status status);

struct Timing {
    Outcome outcome = Outcome::solved;
    std::optional<double> seconds;  // a lower bound if stopped; never there if failed
    std::optional<double> nodes;
};

// One method on one instance.
struct Cell {
    std::map<int, Timing> rounds;
    Timing overall;                            // the worst outcome, and the medians
    std::optional<std::uint64_t> exact_nodes;  // if every repeat must enter the same nodes
};

// One method on every instance of a point.
struct Series {
    Method method;
    std::map<std::string, Cell> cells;
    bool disqualified = false;  // somewhere in the case it crashed, was wrong or was disputed
};

struct Point {
    Parameters parameters;
    std::string label;           // "n=12"; empty unless the case is swept
    std::vector<Series> series;  // in ladder order, then by engine, depth and workers
    std::size_t instances = 0;
};

struct Study {
    Case spec;
    std::optional<std::string> family;  // none for instances from files
    std::vector<Point> points;          // in rising order; none if the case has no record yet
};

std::vector<Study> studies_of(const Run& run);

// A series in a few numbers. The means are over instances; with one instance, over its rounds.
struct Summary {
    std::size_t solved = 0;
    std::size_t stopped = 0;
    std::size_t failed = 0;
    GeometricMean seconds;
    GeometricMean nodes;
    GeometricMean seconds_per_node;
    std::optional<double> noise;  // the relative error of `seconds`, judged from repeated rounds
};

Summary summarise(const Series& series);

bool is_program(const Method& method);
bool is_parallel(const Method& method);
int workers_of(const Method& method);

// "cutoff depth 4", and with the workers "cutoff depth 4, 2 threads".
std::string describe_engine(const Method& method);
std::string describe_setting(const Method& method);

// The value of a parameter, if it is a number.
std::optional<double> number_in(const std::string& text);

}  // namespace coppice::results
