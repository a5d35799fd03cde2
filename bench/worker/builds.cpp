#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/bench/worker/builds.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/processes.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <fcntl.h>

#include <algorithm>

namespace coppice::bench {
namespace {

namespace fs = std::filesystem;

Description description_of(const fs::path& program, const std::stop_token& stop) {
    const Request request = Describe();
    Listener listener{request};
    Exit exit;
    try {
        exit = run_process({.executable = program,
                            .arguments = {program.filename(), std::string(worker_command)},
                            .input = encode(request),
                            .time_limit = std::chrono::seconds(10),
                            .output_descriptor = worker_channel},
                           stop);
    } catch (const std::system_error& error) {
        throw UserError("it cannot be started: {}", error.code().message());
    }
    for (const std::string& line : split(exit.output, '\n')) listener.hear(line);
    if (listener.reply && holds_alternative<Description>(*listener.reply))
        return std::get<Description>(*listener.reply);
    throw UserError(
        "it does not answer as a Coppice program of this version does ({}). If it was built with "
        "an older or a newer Coppice, build both with the same one, or make a run with each "
        "program and compare the two. To time an outside solver, name it after --",
        exit.succeeded() ? "it gave no reply" : describe(exit));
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
