// Confirms a stored run: its instances, and all that a search promises to repeat.
#pragma once

#include <coppice/bench/run/runner.hpp>

#include <optional>
#include <string>

namespace coppice::bench {

struct Replayed {
    std::uint64_t regenerated = 0;  // instances
    std::uint64_t searches = 0;
    std::uint64_t confirmed = 0;            // records
    std::uint64_t skipped = 0;              // records that nothing can check
    std::optional<std::string> difference;  // the first
};

// Runs no outside program and no launcher: their answers are only verified again, and a
// search by mpi is repeated on this machine's threads. The run must have its
// instances' texts. Throws Interrupted.
Replayed replay(const Registry& registry, results::Run run, Executor& executor,
                const OnProgress& on_progress);

}  // namespace coppice::bench
