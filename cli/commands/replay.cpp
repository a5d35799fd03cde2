#include <coppice/bench/checking/replay.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>
#include <coppice/kernels/text/decode.hpp>
#include <coppice/results/run_directory.hpp>

#include <fmt/format.h>

namespace coppice::cli {
namespace {

Replayed replay_directory(const Context& context, const std::string& directory) {
    const results::Run run = open_run(directory);
    ProgressMeter meter;
    return replay(context.catalogue, run, results::read_instances(directory, decode_text),
                  context.stop, [&meter](const Progress& progress) { meter.update(progress); });
}

}  // namespace

ExitStatus execute(const Context& context, const ReplayOptions& options) {
    const Replayed replayed = replay_directory(context, options.run);
    if (replayed.difference) {
        print(fmt::format("DIFFERENT: {}\n", *replayed.difference));
        return finding;
    }
    print(fmt::format("The same: {} regenerated, and {} confirmed by {}.\n",
                      counted(replayed.regenerated, "instance"),
                      counted(replayed.confirmed, "record"),
                      counted(replayed.searches, "new search", "new searches")));
    if (replayed.skipped > 0) {
        print(fmt::format("Not replayed: {} whose search did not finish, then or now.\n",
                          counted(replayed.skipped, "record")));
    }
    return done;
}

}  // namespace coppice::cli
