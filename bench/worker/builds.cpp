#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/bench/worker/builds.hpp>
#include <coppice/bench/worker/processes.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <fcntl.h>

#include <algorithm>

namespace coppice::bench {
namespace {

namespace fs = std::filesystem;

Exit run_briefly(const fs::path& program, std::string_view argument, std::string input,
                 const std::stop_token& stop) {
    try {
        return run_process({.executable = program,
                            .arguments = {program.filename(), std::string(argument)},
                            .input = std::move(input),
                            .time_limit = std::chrono::seconds(10)},
                           stop);
    } catch (const std::system_error& error) {
        throw UserError("it cannot be started: {}", error.code().message());
    }
}

[[noreturn]] void refuse_silent(const fs::path& program, const Exit& exit,
                                const std::stop_token& stop) {
    const std::string version = run_briefly(program, "--version", "", stop).output;
    if (version.starts_with("coppice ")) {
        throw UserError(
            "it was built with {}, an older version without --against; build it with this "
            "Coppice, or make a run with each program and compare the two",
            on_one_line(trim(version)));
    }
    throw UserError(
        "it does not answer as a Coppice program does ({}); give a build of this program, or to "
        "time an outside solver, name it after --",
        exit.succeeded() ? "it gave no reply" : describe(exit));
}

Description description_of(const fs::path& program, const std::stop_token& stop) {
    const Request request = Describe();
    const Exit exit = run_briefly(program, worker_command, encode(request), stop);
    const std::optional<Reply> reply = find_reply(exit.output, request);
    if (!reply || !holds_alternative<Description>(*reply)) refuse_silent(program, exit, stop);
    const auto& description = std::get<Description>(*reply);
    if (description.oldest_protocol > protocol_version) {
        throw UserError(
            "its workers need version {} of the protocol, and this program has {}; run that one "
            "against this one",
            description.oldest_protocol, protocol_version);
    }
    return description;
}

std::string name_for(const fs::path& program) {
    fs::path theirs = fs::absolute(program).lexically_normal();
    fs::path ours = fs::read_symlink(this_program);
    for (; theirs.has_relative_path(); theirs = theirs.parent_path(), ours = ours.parent_path()) {
        if (theirs.filename() != ours.filename()) return slug(theirs.filename().string());
    }
    return "same";
}

}  // namespace

BuildFile::BuildFile(std::string name, const fs::path& program, const std::stop_token& stop)
    : name_(std::move(name)),
      file_(program, O_RDONLY),
      written_(fs::last_write_time(file_.lasting_path())),
      description_(description_of(program, stop)) {}

fs::path BuildFile::executable() const {
    if (fs::last_write_time(file_.lasting_path()) == written_) return file_.lasting_path();
    throw std::runtime_error(
        fmt::format("the build {} was written over during the run; put it back to finish the run, "
                    "or start a new one",
                    name_));
}

BuildFiles open_builds(const std::vector<std::string>& programs, const std::stop_token& stop) {
    BuildFiles builds;
    for (const std::string& given : programs) {
        with_context("--against " + printable(given), [&] {
            const fs::path program = find_executable(
                fs::is_regular_file(given) ? fs::absolute(given).string() : given, ".");
            const auto is_taken = [&](const std::string& name) {
                return name == results::this_build ||
                       std::ranges::count(builds, name, &BuildFile::name) > 0;
            };
            std::string name = name_for(program);
            for (int copy = 2; is_taken(name); ++copy)
                name = fmt::format("{}-{}", name_for(program), copy);
            builds.emplace_back(name, program, stop);
        });
    }
    return builds;
}

}  // namespace coppice::bench
