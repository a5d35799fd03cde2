#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/pattern.hpp>
#include <coppice/base/subprocess.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/solving/cluster.hpp>
#include <coppice/bench/suite/case_keys.hpp>
#include <coppice/bench/suite/field.hpp>

#include <set>

namespace coppice::bench {
namespace {

void set_goal(Goal goal, Case& into) {
    into.goal = goal;
    into.strategies.clear();
    for (const Strategy& strategy : into.kernel->strategies) {
        if (strategy.offers(goal)) into.strategies.push_back(strategy.name);
    }
}

std::vector<std::string> read_command(const Field& field, const std::filesystem::path& folder) {
    std::vector<std::string> command;
    for (const Field& word : field.items()) command.push_back(word.string());
    if (command.empty()) field.refuse("the list is empty; give the program, then its arguments");
    field.blame([&] { find_executable(command.front(), folder); });
    return command;
}

OutputFormat read_output_format(const Field& table, Goal goal) {
    const auto pattern = [&](const char* key) -> std::optional<std::string> {
        const std::optional<Field> field = table.find(key);
        if (!field) return std::nullopt;
        field->blame([&] { matches_of(field->string(), ""); });
        return field->string();
    };
    OutputFormat format{pattern("answer"), pattern("objective"), pattern("nodes")};
    if (format.objective && !traits_of(goal).has_objective) {
        table.require("objective")
            .refuse(fmt::format("the goal {} has none; use answer", name_of(goal)));
    }
    if (const std::optional<Field> codes = table.find("exit_codes")) {
        format.exit_codes = codes->distinct([](const Field& code) {
            return static_cast<int>(parse_integer(code.scalar(), 0, 255));
        });
    }
    return format;
}

Program read_program(const Field& table, const CaseDraft& into) {
    table.allow_only(
        {"name", "command", "input", "extension", "answer", "objective", "nodes", "exit_codes"});
    const Field name = table.require("name");
    Program program{name.name(), read_command(table.require("command"), into.folder)};
    if (const std::optional<Field> input = table.find("input")) {
        program.input = static_cast<Program::Input>(input->blame([&] {
            return find_name("input", input->string(), {"judge", "original", "path"});
        }));
        const auto shares_file = [](const FileInstance& one) { return one.of > 1; };
        if (into.goal == Goal::all && program.input != Program::Input::judge &&
            std::ranges::any_of(into.files, shares_file)) {
            input->refuse(
                "the solutions of a file of several instances cannot be told apart; use \"judge\"");
        }
    }
    if (const std::optional<Field> extension = table.find("extension")) {
        program.extension = extension->name();
        if (matches_of(R"(^(\.\w+)+$)", program.extension).empty()) {
            extension->refuse(
                fmt::format("expected one such as \".clq\", found {}", quote(program.extension)));
        }
    }
    program.output = read_output_format(table, into.goal);
    const auto is_namesake = [&](const auto& other) { return other.name == program.name; };
    if (program.name == "baseline" || std::ranges::any_of(into.kernel->strategies, is_namesake) ||
        std::ranges::any_of(into.programs, is_namesake)) {
        name.refuse(fmt::format("{} already names a strategy or a program; choose another name",
                                quote(program.name)));
    }
    return program;
}

}  // namespace

void read_kernel(const Field& name, CaseDraft& into) {
    into.kernel = &find_kernel(into.registry, name.string());
    set_goal(into.kernel->default_goal, into);
    if (!into.table.find("goal")) default_strategy(*into.kernel, into.goal);
}

void read_name(const Field& name, CaseDraft& into) { into.name = name.name(); }

void read_goal(const Field& name, CaseDraft& into) {
    set_goal(parse_goal(name.string()), into);
    default_strategy(*into.kernel, into.goal);
}

// In the kernel's order, whatever order the suite names them in.
void read_strategies(const Field& names, CaseDraft& into) {
    std::set<std::string> wanted;
    for (const Field& item : names.items()) {
        item.blame(
            [&] { wanted.insert(find_strategy(*into.kernel, item.string(), into.goal).name); });
    }
    std::erase_if(into.strategies, [&](const std::string& name) { return !wanted.contains(name); });
}

void read_engines(const Field& names, CaseDraft& into) {
    into.engines = names.distinct([](const Field& item) {
        const Engine engine = parse_engine(item.string());
        if (traits_of(engine).uses_ranks) require_mpi();
        return engine;
    });
}

// Only where it is used, so that a suite can name a launcher that this machine lacks.
void read_launcher(const Field& command, CaseDraft& into) {
    const auto uses_ranks = [](Engine engine) { return traits_of(engine).uses_ranks; };
    if (std::ranges::any_of(into.engines, uses_ranks)) {
        into.launcher = read_command(command, into.folder);
    }
}

void read_programs(const Field& tables, CaseDraft& into) {
    for (const Field& table : tables.items()) into.programs.push_back(read_program(table, into));
}

void read_baseline(const Field& name, CaseDraft& into) {
    std::vector<std::string> names = into.strategies;
    for (const Program& program : into.programs) names.push_back(program.name);
    if (name.string() != "baseline")
        into.baseline = names[find_name("strategy or program", name.string(), names)];
}

}  // namespace coppice::bench
