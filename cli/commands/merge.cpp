#include <coppice/cli/commands.hpp>
#include <coppice/cli/console.hpp>
#include <coppice/kernels/text/decode.hpp>
#include <coppice/results/merge.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace coppice::cli {

ExitStatus execute(const Context& /*context*/, const MergeOptions& options) {
    const results::Merged merged =
        results::merge_runs({options.runs.begin(), options.runs.end()}, options.out, decode_text);
    print(fmt::format("Merged {} into {}\n", counted(merged.records, "record"), options.out));
    if (!merged.missing_shards.empty()) {
        tell(fmt::format("warning: the merged run is incomplete; missing shards: {}",
                         fmt::join(merged.missing_shards, ", ")));
    }
    return done;
}

}  // namespace coppice::cli
