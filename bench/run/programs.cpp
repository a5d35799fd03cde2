#include <coppice/base/error.hpp>
#include <coppice/base/files.hpp>
#include <coppice/base/fingerprint.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/run/programs.hpp>

#include <cmath>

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
Verification bare_objective(const Kernel& kernel, const std::string& answer) try {
    return {.solutions = 1, .objective = parse_objective(plain_objective(kernel, answer))};
} catch (const UserError&) {
    return {.fault = "its objective is no number: " + quote(answer)};
}

}  // namespace

std::map<std::string, ProgramTimer::NamedFile> ProgramTimer::files_of(const Program& program) {
    const std::filesystem::path& folder = plan_.suite.origin.folder;
    std::map<std::string, NamedFile> files;
    for (const std::string& word : program.command) {
        const auto path =
            &word == program.command.data() ? find_executable(word, folder) : folder / word;
        std::error_code absent;
        if (!is_regular_file(path, absent) || !std::ifstream(path)) continue;
        NamedFile& file = files_[path];
        const auto written = last_write_time(path);
        if (file.written != written) file = {written, short_fingerprint(bytes_in(path))};
        files[word] = file;
    }
    return files;
}

// Only against the files on record, since another may be one that the program writes.
void ProgramTimer::check_version(const Case& source, const Program& program) {
    Settings now;
    for (const auto& [word, file] : files_of(program)) now[word] = file.fingerprint;
    results::ProgramVersions(versions_).add(source.name, program.name, now);
}

void ProgramTimer::check_versions(const std::vector<results::Record>& records) {
    for (const results::Record& record : records) versions_.add(record);
    for (const Case& source : plan_.suite.cases) {
        for (const Program& program : source.programs) check_version(source, program);
    }
}

std::vector<Measurement> ProgramTimer::time(const PlannedInstance& planned, const Program& program,
                                            const results::StoredInstance& instance,
                                            const CaseSettings& settings) {
    const Case& source = plan_.case_of(planned);
    const FileInstance* file = source.family ? nullptr : &source.files[planned.ordinal];
    const auto before = files_of(program);
    std::vector<Measurement> each = run(source, program, instance, file, settings);
    // A file that changes while the program runs is its output, and not a part of it.
    Settings own_files;
    for (const auto& [word, after] : files_of(program)) {
        if (before.contains(word) && before.at(word).written == after.written)
            own_files[word] = after.fingerprint;
    }
    versions_.add(source.name, program.name, own_files);
    for (Measurement& measured : each) {
        measured.program_files = own_files;
        if (!measured.is_complete()) continue;
        measured.start_up_seconds = start_up_of(source, program, *measured.seconds);
        if (file && program.input != Program::Input::judge && file->of > 1)
            measured.instances_in_input = file->of;
    }
    return each;
}

// A generated instance has no original file, so its text is used instead.
std::vector<Measurement> ProgramTimer::run(const Case& source, const Program& program,
                                           const results::StoredInstance& instance,
                                           const FileInstance* file, const CaseSettings& settings) {
    const std::filesystem::path& folder = plan_.suite.origin.folder;
    const std::string text = without_comments(instance.text);
    TimeProgram request{{program.command, folder}, "", settings, program.output, source.goal, {},
                        source.kernel->no_solution};
    const bool is_original = file && program.input != Program::Input::judge;
    if (is_original) request.part = {file->position, file->of};
    std::optional<TemporaryFile> copy;
    if (program.input != Program::Input::path) {
        request.input = is_original ? bytes_in(folder / file->file) : text;
    } else {
        request.command.words.push_back(file ? absolute(folder / file->file)
                                             : copy.emplace(text, program.extension).path());
    }
    const OrFailure<ProgramRuns> reply = executor_.ask(std::move(request));
    if (const auto* failure = std::get_if<Failure>(&reply)) return {measurement_of(*failure)};

    const auto& [timed, answers] = std::get<ProgramRuns>(reply);
    std::vector<Measurement> each;
    for (const std::string& answer : answers) {
        Measurement measured = timed;
        if (program.output.objective && !program.output.answer &&
            answer != source.kernel->no_solution) {
            note_verification(measured, bare_objective(*source.kernel, answer));
        } else {
            measured.answer = answer;
            verifier_.verify(measured, *source.kernel, source.goal, instance, /*is_output=*/true);
        }
        // One that was stopped may have been cut off in the middle of a line, which is no fault.
        if (timed.is_complete() || measured.proven > 0) each.push_back(std::move(measured));
    }
    if (each.empty()) each.push_back(timed);
    return each;
}

// The program's time to answer the smallest input: the best of two, once per case.
std::optional<double> ProgramTimer::start_up_of(const Case& source, const Program& program,
                                                double seconds) {
    if (seconds > longest_with_start_up) return std::nullopt;
    const auto [known, is_new] = start_ups_.try_emplace(&program);
    for (int attempt = 0; is_new && attempt < 2; ++attempt) {
        CaseSettings settings = source.settings;
        settings.time_limit = duration_cast<std::chrono::nanoseconds>(
            std::chrono::duration<double>(2 * seconds + 0.1));
        const results::StoredInstance smallest{.name = "the smallest of " + source.name,
                                               .text = smallest_input(*source.kernel)};
        if (smallest.text.empty()) break;
        const Measurement measured = run(source, program, smallest, nullptr, settings).front();
        if (!measured.is_complete()) break;
        known->second = std::min(*measured.seconds, known->second.value_or(HUGE_VAL));
    }
    return known->second;
}

}  // namespace coppice::bench
