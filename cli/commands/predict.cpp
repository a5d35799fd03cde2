#include <coppice/base/json.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/base/units.hpp>
#include <coppice/cli/commands/input.hpp>
#include <coppice/parallel/analysis/predict.hpp>
#include <coppice/parallel/errors.hpp>

namespace coppice::cli {
namespace {

using detail::Model, detail::Prediction, detail::Search;

constexpr int max_simulated_workers = 65'536;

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
    into.sequential_nodes = detail::predict(search, 1, Model{.slice = 1 << 16}, stop).nodes;
    for (const int count : workers) {
        const Prediction prediction = detail::predict(search, count, Model{}, stop);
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
    std::vector<Row> rows{{"workers", "speedup", "efficiency", "nodes", "tasks"}};
    for (const Point& point : forecast.points) {
        rows.push_back({std::to_string(point.workers), format_significant(point.speedup),
                        fmt::format("{:.2f}", point.speedup / point.workers),
                        format_count(static_cast<double>(point.prediction.nodes)),
                        format_count(static_cast<double>(point.prediction.tasks))});
    }
    std::string text = fmt::format(
        "A model, not a measurement: steal on simulated workers ({}, {}, {})\n\n{}\nAssumptions\n",
        forecast.kernel, forecast.strategy, name_of(forecast.goal), columns(rows));
    for (const std::string& assumption : assumptions(Model{})) text += "  " + assumption + '\n';
    return text;
}

ExitStatus predict(const Context& context, CommandLine& line) {
    InputOptions input;
    std::optional<Goal> asked;
    StrategyOptions wanted;
    std::vector<int> workers;
    bool json = false;
    input.declare(line);
    line.goal(asked);
    wanted.declare(line);
    CommandLine::repeatable(
        line.option("--workers", "N,...", "Worker counts to simulate; default: 4,16,64,256",
                    [&](const std::string& list) {
                        for (const std::string& count : parse_list(list))
                            workers.push_back(integer_in(1, max_simulated_workers)(count));
                    }));
    line.json(json);
    line.read();

    const Kernel& kernel = bench::find_kernel(context.registry, input.kernel);
    const Goal goal = asked.value_or(kernel.default_goal);
    const ChosenStrategy strategy = wanted.choose(kernel, goal);
    if (workers.empty()) workers = {4, 16, 64, 256};
    for (const Instance& instance : input.read(context).instances) {
        Forecast forecast{kernel.name, strategy.name, goal};
        detail::blaming("strategy " + quote(strategy.name), [&] {
            const auto solver = strategy.prepare(instance, goal, [](const Solution&) {});
            simulate(solver->search(), workers, context.stop, forecast);
        });
        print(json ? as_json(forecast) : as_table(forecast));
    }
    return ExitStatus::done;
}

}  // namespace

const Command predict_command{"predict", "Model how work stealing would scale on more cores",
                              "queens --set n=13 --workers 4,64,1024", predict};

}  // namespace coppice::cli
