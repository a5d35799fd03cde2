#include <coppice/bench/check/replay.hpp>
#include <coppice/cli/commands/command.hpp>
#include <coppice/cli/progress.hpp>
#include <coppice/results/analysis/warnings.hpp>
#include <coppice/results/store/reader.hpp>

namespace coppice::cli {
namespace {

ExitStatus replay(const Context& context, CommandLine& line) {
    std::string directory;
    line.run_directory(directory);
    line.read();

    results::Run run = results::read_run(directory);
    read_instance_texts(directory, run);
    const bench::Replayed replayed = [&] {
        ProgressMeter meter;
        bench::ProcessExecutor executor(context.stop, std::ref(meter));
        return bench::replay(context.registry, run, executor, std::ref(meter));
    }();
    if (replayed.difference) {
        print(fmt::format("DIFFERENT: {}\n", *replayed.difference));
        return ExitStatus::finding;
    }
    print(fmt::format("{}: {} regenerated, and {} confirmed by {}.\n",
                      replayed.confirmed > 0 ? "The same" : "No record could be replayed",
                      counted(replayed.regenerated, "instance"),
                      counted(replayed.confirmed, "record"),
                      counted(replayed.searches, "new search", "new searches")));
    if (replayed.skipped > 0) {
        print(fmt::format(
            "Not replayed: {} ({}a limit, a failure, or an answer that nothing can judge).\n",
            counted(replayed.skipped, "record"),
            run.manifest.is_race() ? "another build's, " : ""));
    }
    for (const std::string& warning : results::warnings(run)) print_error("warning: " + warning);
    return ExitStatus::done;
}

}  // namespace

const Command replay_command{
    "replay", "Repeat a run's searches, and confirm its instances, answers and node counts",
    "runs/mine", replay};

}  // namespace coppice::cli
