#include <coppice/cli/commands/command.hpp>
#include <coppice/results/store/merge.hpp>

#include <fmt/ranges.h>

namespace coppice::cli {
namespace {

ExitStatus merge(const Context& /*context*/, CommandLine& line) {
    std::vector<std::string> runs;
    std::string out;
    line.values("RUN", "", "The shards' directories", runs)->required();
    line.value("--out", "DIR", "A new directory for the merged run", out)->required();
    line.read();

    const results::Merged merged = results::merge_runs({runs.begin(), runs.end()}, out);
    print(fmt::format("Merged {} into {}\n", counted(merged.records, "record"), out));
    if (!merged.missing_shards.empty()) {
        print_error(fmt::format("warning: the merged run is incomplete; missing shards: {}",
                                fmt::join(merged.missing_shards, ", ")));
    }
    return ExitStatus::done;
}

}  // namespace

const Command merge_command{"merge", "Join the shards of a run",
                            "runs/part-1 runs/part-2 --out runs/whole", merge};

}  // namespace coppice::cli
