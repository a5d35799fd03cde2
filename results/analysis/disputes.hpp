// Completed searches of one instance that contradict each other. Each passed on its own, because
// the reference search did not finish, or was itself wrong.
#pragma once

#include <coppice/results/model/run.hpp>

#include <vector>

namespace coppice::results {

struct Dispute {
    const Record* record = nullptr;
    const Record* witness = nullptr;
    bool is_settled = false;  // `record` found no solution, and the witness a verified one
};

// The result points into the run.
std::vector<Dispute> disputes_in(const Run& run);

}  // namespace coppice::results
