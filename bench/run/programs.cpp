#include <coppice/base/files.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/run/programs.hpp>
#include <coppice/bench/solving/evidence.hpp>

#include <cmath>
#include <numeric>

namespace coppice::bench {
namespace {

// Start-up time is negligible in a search longer than this, so it is not measured.
constexpr double longest_with_start_up = 5;  // seconds

std::string smallest_input(const Kernel& kernel) {
    if (kernel.families.empty() || kernel.families.front().small_sizes.empty()) return "";
    const Family& family = kernel.families.front();
    return without_comments(
        generate_text(kernel, {&family, resolve(family, family.small_sizes.front())}, ""));
}

// With only an objective there is no solution to verify, so other searches must judge it.
void take_answer(Measurement& measured, const std::string& answer, const Program& program,
                 const Kernel& kernel) {
    if (!program.output.objective || program.output.answer || answer == kernel.no_solution) {
        measured.answer = answer;
        return;
    }
    measured.objective = last_number_in(answer, "^.*$");
    measured.solutions = 1;
    if (!measured.objective)
        mark_wrong(measured, "its objective is no whole number: " + quote(answer));
}

}  // namespace

std::vector<Measurement> ProgramTimer::time(const PlannedInstance& planned, const Program& program,
                                            const std::string& instance) {
    const Case& source = plan_.case_of(planned);
    const FileInstance* file = source.family ? nullptr : &source.files[planned.ordinal];
    const OrFailure<ProgramRuns> reply = run({.settings = source.settings,
                                              .output = program.output,
                                              .goal = source.goal,
                                              .no_solution = source.kernel->no_solution},
                                             program, without_comments(instance), file);
    if (const auto* failure = std::get_if<Failure>(&reply)) return {measurement_of(*failure)};

    auto [measured, answers] = std::get<ProgramRuns>(reply);
    if (!measured.is_complete()) return {measured};
    measured.start_up_seconds = start_up_of(source, program, *measured.seconds);
    if (file && program.input != Program::Input::judge && file->of > 1)
        measured.instances_in_input = file->of;
    std::vector<Measurement> each;
    for (const std::string& answer : answers) {
        take_answer(each.emplace_back(measured), answer, program, *source.kernel);
    }
    return each;
}

// A generated instance has no original file, so its text is used instead.
OrFailure<ProgramRuns> ProgramTimer::run(TimeProgram request, const Program& program,
                                         const std::string& text, const FileInstance* file) {
    const std::filesystem::path& folder = plan_.suite.origin.folder;
    request.command = {program.command, folder};
    const bool is_original = file && program.input != Program::Input::judge;
    if (is_original) request.part = {file->position, file->of};
    if (program.input != Program::Input::path) {
        request.input = is_original ? bytes_in(folder / file->file) : text;
        return executor_.ask(std::move(request));
    }
    std::optional<TemporaryFile> copy;
    request.command.words.push_back(file ? absolute(folder / file->file)
                                         : copy.emplace(text).path());
    return executor_.ask(std::move(request));
}

// The program's time on the smallest input, whatever it prints: the best of two, once per case.
std::optional<double> ProgramTimer::start_up_of(const Case& source, const Program& program,
                                                double seconds) {
    if (seconds > longest_with_start_up) return std::nullopt;
    const auto [known, is_new] = start_ups_.try_emplace(&program);
    for (int attempt = 0; is_new && attempt < 2; ++attempt) {
        TimeProgram request{.settings = source.settings,
                            .output = {.exit_codes = std::vector<int>(256)}};
        std::iota(request.output.exit_codes.begin(), request.output.exit_codes.end(), 0);
        request.settings.time_limit = duration_cast<std::chrono::nanoseconds>(
            std::chrono::duration<double>(2 * seconds + 0.1));
        const OrFailure<ProgramRuns> reply =
            run(request, program, smallest_input(*source.kernel), nullptr);
        const auto* runs = std::get_if<ProgramRuns>(&reply);
        if (!runs || !runs->measurement.is_complete()) break;
        known->second = std::min(*runs->measurement.seconds, known->second.value_or(HUGE_VAL));
    }
    return known->second;
}

}  // namespace coppice::bench
