#pragma once

#include <coppice/parallel/runtime/pace.hpp>

#include <functional>

namespace coppice::detail {

// What `run` does with valid options and an engine that uses no ranks.
Result run_locally(Search& search, const Options& options, Observer* observer,
                   const Tuning& tuning);

// As `run`. Forecasts make extra calls to the problem's members, which would break a problem that
// remembers the nodes it has seen. So `may_probe` is called before the first forecast, and if it
// returns false there are no forecasts.
Result run_supervised(Search& search, const Options& options, Observer* observer,
                      const std::function<bool()>& may_probe);

}  // namespace coppice::detail
