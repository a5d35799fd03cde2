#include <coppice/bench/running/process.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/parallel/analysis/predict.hpp>
#include <coppice/results/units.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace coppice::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Point {
    int workers = 0;
    double speedup = 0;
    Prediction prediction;
};

struct Forecast {
    std::string kernel;
    std::string strategy;
    Goal goal = Goal::count;
    std::uint64_t sequential_nodes = 0;
    std::vector<Point> points;
};

std::vector<std::string> assumptions(const Model& model) {
    return {"Every node costs the same, and no memory or cache is contended.",
            fmt::format("A busy worker looks for idle ones every {} nodes.", model.slice),
            fmt::format("A hand-over costs as much as {} nodes.", model.hand_over)};
}

void simulate(Search& search, const std::vector<int>& workers, const std::stop_token& stop,
              Forecast& into) {
    into.sequential_nodes = run(search, {.engine = Engine::sequential, .stop = stop}).nodes;
    for (const int count : workers) {
        const Prediction prediction = predict(search, count, Model{}, stop);
        if (stop.stop_requested()) throw Interrupted();
        into.points.push_back(
            {count,
             static_cast<double>(into.sequential_nodes) / static_cast<double>(prediction.makespan),
             prediction});
    }
}

std::string as_json(const Forecast& forecast) {
    Json list = Json::array();
    for (const Point& point : forecast.points) {
        list.push_back({{"workers", point.workers},
                        {"speedup", point.speedup},
                        {"efficiency", point.speedup / point.workers},
                        {"nodes", point.prediction.nodes},
                        {"tasks", point.prediction.tasks}});
    }
    const Json json{{"model", true},
                    {"assumptions", assumptions(Model{})},
                    {"kernel", forecast.kernel},
                    {"strategy", forecast.strategy},
                    {"goal", name_of(forecast.goal)},
                    {"nodes", forecast.sequential_nodes},
                    {"predictions", list}};
    return json.dump() + '\n';
}

std::string as_table(const Forecast& forecast) {
    Rows rows{{"workers", "speedup", "efficiency", "nodes", "tasks"}};
    for (const Point& point : forecast.points) {
        rows.push_back({std::to_string(point.workers), results::format_significant(point.speedup),
                        fmt::format("{:.2f}", point.speedup / point.workers),
                        results::format_count(static_cast<double>(point.prediction.nodes)),
                        results::format_count(static_cast<double>(point.prediction.tasks))});
    }
    std::string text = fmt::format(
        "A model, not a measurement: steal on simulated workers ({}, {}, {})\n\n{}\nAssumptions\n",
        forecast.kernel, forecast.strategy, name_of(forecast.goal), columns(rows));
    for (const std::string& assumption : assumptions(Model{})) text += "  " + assumption + '\n';
    return text;
}

}  // namespace

ExitStatus execute(const Context& context, const PredictOptions& options) {
    const Entry& entry = context.catalogue.find(options.input.kernel);
    const Goal goal = options.goal.value_or(entry.kernel.default_goal);
    const Strategy& strategy = choose_strategy(entry.kernel, options.strategy, goal);
    const std::vector<int> workers =
        options.workers.empty() ? std::vector{4, 16, 64, 256} : options.workers;
    for (const Instance& instance : read_input(context, entry, options.input).instances) {
        const std::unique_ptr<Solver> solver =
            strategy.prepare(instance, goal, [](const Solution&) {});
        Forecast forecast{entry.name, strategy.name, goal};
        simulate(solver->search(), workers, context.stop, forecast);
        print(options.json ? as_json(forecast) : as_table(forecast));
    }
    return done;
}

}  // namespace coppice::cli
