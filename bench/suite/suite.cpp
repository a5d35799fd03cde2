#include <coppice/bench/running/cluster.hpp>
#include <coppice/bench/running/process.hpp>
#include <coppice/bench/solving/solve.hpp>
#include <coppice/bench/suite/sources.hpp>
#include <coppice/kernels/text/names.hpp>
#include <coppice/kernels/text/numbers.hpp>

#include <fmt/format.h>

#include <set>

namespace coppice::bench {
namespace {

namespace fs = std::filesystem;

constexpr int max_rounds = 10'000;

std::vector<std::string> with_timing_keys(std::vector<std::string> keys) {
    keys.insert(keys.end(),
                {"seed", "rounds", "min_time", "time_limit", "node_limit", "memory_limit"});
    return keys;
}

template <class Value, class Parse>
void read_scalar(const Field& table, const std::string& key, Value& into, Parse parse) {
    if (const auto field = table.find(key)) {
        into = field->blame([&] { return parse(field->scalar()); });
    }
}

Timing read_timing(const Field& table, Timing timing) {
    using Text = std::string_view;
    read_scalar(table, "seed", timing.seed, [](Text text) { return parse_unsigned(text); });
    read_scalar(table, "rounds", timing.rounds,
                [](Text text) { return parse_integer(text, 1, max_rounds); });
    read_scalar(table, "min_time", timing.min_time, parse_duration);
    read_scalar(table, "time_limit", timing.limits.time, parse_duration);
    read_scalar(table, "node_limit", timing.limits.nodes,
                [](Text text) { return parse_unsigned(text, 1); });
    read_scalar(table, "memory_limit", timing.limits.memory_bytes, parse_bytes);
    return timing;
}

std::vector<std::string> read_command(const Field& field, const fs::path& folder) {
    std::vector<std::string> command;
    for (const Field& word : field.items()) command.push_back(word.string());
    if (command.empty()) field.refuse("the list is empty; give the program, then its arguments");
    field.blame([&] { find_executable(command.front(), folder); });
    return command;
}

// In ladder order, whatever order the suite names them in.
void read_strategies(const Field& table, Case& into) {
    const Kernel& kernel = into.entry->kernel;
    const std::optional<Field> named = table.find("strategies");
    std::set<std::string> wanted;
    for (const Field& item : named ? named->items() : std::vector<Field>{}) {
        item.blame([&] { wanted.insert(find_strategy(kernel, item.string(), into.goal).name); });
    }
    for (const Strategy& strategy : kernel.strategies) {
        if (named ? wanted.contains(strategy.name) : strategy.offers(into.goal)) {
            into.strategies.push_back(strategy.name);
        }
    }
}

void read_engines(const Field& table, const fs::path& folder, Case& into) {
    if (const auto engines = table.find("engines")) {
        into.engines = engines->distinct([](const Field& item) {
            const Engine engine = parse_engine(item.string());
            if (engine == Engine::mpi) require_mpi();
            return engine;
        });
    }
    if (const auto threads = table.find("threads")) {
        into.threads = threads->distinct([](const Field& item) {
            return item.scalar() == "max" ? every_core : item.integer(1, max_threads);
        });
    }
    if (const auto depths = table.find("depths")) {
        into.depths =
            depths->distinct([](const Field& item) { return item.integer(0, max_depth); });
    }
    if (const auto ranks = table.find("ranks")) {
        into.ranks = ranks->distinct([](const Field& item) { return item.integer(1, max_ranks); });
    }
    // Only where it is used, so that a suite can name a launcher that this machine lacks.
    const std::optional<Field> launcher = table.find("launcher");
    if (launcher && std::ranges::count(into.engines, Engine::mpi) > 0) {
        into.launcher = read_command(*launcher, folder);
    }
}

void read_program(const Field& table, const fs::path& folder, Case& into) {
    table.allow_only({"name", "command"});
    const Kernel& kernel = into.entry->kernel;
    if (into.goal != kernel.default_goal || into.goal == Goal::all) {
        table.refuse(
            fmt::format("an outside program cannot serve the goal '{}'; it serves only "
                        "the kernel's default goal, and never 'all'",
                        name_of(into.goal)));
    }
    const Field name = table.require("name");
    Program program{name.name(), read_command(table.require("command"), folder)};
    const auto is_namesake = [&](const auto& other) { return other.name == program.name; };
    if (program.name == "baseline" || std::ranges::any_of(kernel.strategies, is_namesake) ||
        std::ranges::any_of(into.programs, is_namesake)) {
        name.refuse(fmt::format("{} already names a strategy or a program; choose another name",
                                quote(program.name)));
    }
    into.programs.push_back(std::move(program));
}

Case read_case(const Catalogue& catalogue, const Field& table, const Timing& timing,
               const Suite& suite) {
    table.allow_only(with_timing_keys({"name", "kernel", "family", "set", "instances", "files",
                                       "goal", "strategies", "engines", "threads", "depths",
                                       "ranks", "launcher", "program"}));
    const Field kernel = table.require("kernel");
    Case read;
    read.entry = kernel.blame([&] { return &catalogue.find(kernel.string()); });
    const std::optional<Field> name = table.find("name");
    read.name =
        name ? name->name() : fmt::format("{}-{}", read.entry->name, suite.cases.size() + 1);
    if (std::ranges::count(suite.cases, read.name, &Case::name) > 0) {
        name.value_or(table).refuse(
            fmt::format("another case is named {}; give each its own name", quote(read.name)));
    }
    read.timing = read_timing(table, timing);
    read.goal = read.entry->kernel.default_goal;
    read_scalar(table, "goal", read.goal, parse_goal);
    table.find("goal").value_or(kernel).blame(
        [&] { default_strategy(read.entry->kernel, read.goal); });

    const fs::path& folder = suite.origin.folder;
    read_sources(table, folder, read);
    read_strategies(table, read);
    read_engines(table, folder, read);
    if (const auto programs = table.find("program")) {
        for (const Field& program : programs->items()) read_program(program, folder, read);
    }
    if (read.strategies.empty() && read.programs.empty()) {
        table.refuse("there is nothing to run; name a strategy, or add a [[case.program]]");
    }
    return read;
}

// No fewer than the plan will hold. As a real number, it cannot overflow.
double measurements_in(const Case& read) {
    double methods = 0;
    for (const Engine engine : read.engines) {
        methods += (engine == Engine::sequential ? 1.0 : static_cast<double>(read.threads.size())) *
                   static_cast<double>((uses_depth(engine) ? read.depths.size() : 1) *
                                       (engine == Engine::mpi ? read.ranks.size() : 1));
    }
    const auto instances =
        static_cast<double>(read.points.size() * read.instances + read.files.size());
    return instances * read.timing.rounds *
           (methods * static_cast<double>(read.strategies.size()) +
            static_cast<double>(read.programs.size()));
}

}  // namespace

Suite read_suite(const Catalogue& catalogue, SuiteText origin) {
    const toml::table document = parse_toml(origin.text, origin.source);
    const Field root(document, "", origin.source);
    root.allow_only(with_timing_keys({"name", "case"}));
    const Timing timing = read_timing(root, {});
    const std::optional<Field> name = root.find("name");
    Suite suite{name ? name->name() : origin.default_name, std::move(origin), timing.seed};

    const std::optional<Field> cases = root.find("case");
    double measurements = 0;
    for (const Field& table : cases ? cases->items() : std::vector<Field>{}) {
        suite.cases.push_back(read_case(catalogue, table, timing, suite));
        measurements += measurements_in(suite.cases.back());
        if (measurements > max_measurements) {
            table.refuse(
                fmt::format("the suite reaches {:.0f} measurements here, and may have at "
                            "most {}; use fewer instances or rounds, or split it",
                            measurements, max_measurements));
        }
    }
    if (suite.cases.empty()) root.refuse("the suite has no case; add a [[case]] with a kernel");
    return suite;
}

}  // namespace coppice::bench
