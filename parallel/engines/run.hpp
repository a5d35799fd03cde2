#pragma once

#include <coppice/parallel/runtime/pace.hpp>

namespace coppice::detail {

// What `run` does with sound options and an engine that uses no ranks.
Result run_locally(Search& search, const Options& options, Observer* observer,
                   const Tuning& tuning);

}  // namespace coppice::detail
