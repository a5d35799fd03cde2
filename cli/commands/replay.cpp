#include <coppice/bench/checking/replay.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/kernels/text/decode.hpp>
#include <coppice/results/run_directory.hpp>
#include <coppice/results/warnings.hpp>

#include <fmt/format.h>

namespace coppice::cli {

ExitStatus execute(const Context& context, const ReplayOptions& options) {
    const results::Run run = open_run(options.run);
    const Replayed replayed = [&] {
        ProgressMeter meter;
        return replay(context.catalogue, run, results::read_instances(options.run, decode_text),
                      context.stop, [&meter](const Progress& progress) { meter.update(progress); });
    }();
    if (replayed.difference) {
        print(fmt::format("DIFFERENT: {}\n", *replayed.difference));
        return finding;
    }
    print(fmt::format("{}: {} regenerated, and {} confirmed by {}.\n",
                      replayed.confirmed > 0 ? "The same" : "No record could be replayed",
                      counted(replayed.regenerated, "instance"),
                      counted(replayed.confirmed, "record"),
                      counted(replayed.searches, "new search", "new searches")));
    if (replayed.skipped > 0) {
        print(fmt::format(
            "Not replayed: {} (a limit, a failure, or an answer that nothing can judge).\n",
            counted(replayed.skipped, "record")));
    }
    for (const std::string& warning : results::warnings(run)) tell("warning: " + warning);
    return done;
}

}  // namespace coppice::cli
