// A model of `steal` on more cores than there are: its splitting policy, run on the real tree by
// simulated workers whose clock is the number of nodes entered.
#pragma once

#include <coppice/parallel/core/search.hpp>

#include <cstdint>
#include <stop_token>

namespace coppice::detail {

struct Model {
    Fuel slice = 512;               // nodes between two looks at whether anyone is idle
    std::uint64_t hand_over = 200;  // what a split costs both giver and taker, in nodes
};

struct Prediction {
    Status status = Status::complete;
    std::uint64_t nodes = 0;  // entered by all workers
    std::uint64_t tasks = 0;
    std::uint64_t makespan = 0;  // in nodes; the speedup is the sequential node count over this
};

Prediction predict(Search& search, int workers, const Model& model, const std::stop_token& stop);

}  // namespace coppice::detail
