#pragma once

#include <coppice/parallel/runtime/pace.hpp>

#include <functional>

namespace coppice::detail {

// What `run` does with sound options and an engine that uses no ranks.
Result run_locally(Search& search, const Options& options, Observer* observer,
                   const Tuning& tuning);

// As `run`. Forecasts call the problem's members on the side, which a problem that remembers what
// it has seen cannot bear. So `may_probe` is asked before the first, and if it says no there are
// none.
Result run_with_care(Search& search, const Options& options, Observer* observer,
                     const std::function<bool()>& may_probe);

}  // namespace coppice::detail
