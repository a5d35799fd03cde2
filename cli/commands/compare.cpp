#include <coppice/cli/console.hpp>
#include <coppice/cli/input.hpp>

namespace coppice::cli {

ExitStatus execute(const Context& /*context*/, const CompareOptions& options) {
    if (options.runs.size() > 2) {
        throw std::invalid_argument("compare takes one run or two; to join shards, use merge");
    }
    if (options.runs.size() == 1) {
        if (options.tolerance) {
            throw std::invalid_argument("--fail-if-slower: it needs two runs, the older first");
        }
        print(results::compare(open_run(options.runs.front()), options.table));
        return done;
    }
    if (options.table.by || options.table.baseline) {
        throw std::invalid_argument(
            "--by and --baseline are for one run; of two, the first is the baseline");
    }
    const results::Run older = open_run(options.runs.front());
    const results::Regression change = results::compare_runs(
        older, open_run(options.runs.back()), options.table.format, options.tolerance);
    print(change.output);
    return change.slower ? finding : done;
}

}  // namespace coppice::cli
