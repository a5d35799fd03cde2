// A whole search, from the check of its options to its totals.
#pragma once

#include <coppice/parallel/core/search.hpp>
#include <coppice/parallel/engines/pace.hpp>

namespace coppice::detail {

class Observer;

// What the harness and the tests may ask beyond the Options.
struct Extras {
    // A search with a checkpoint or with `on_progress` has one of its own, and takes no other.
    Observer* observer = nullptr;

    // Takes the place of a forecast's own test for memory, which would spoil the problem. It is
    // asked when the first forecast is due, while no other thread searches. If it gives false, the
    // search goes on without forecasts.
    std::function<bool()> has_no_memory = {};

    Tuning tuning = {};
    bool counts_wide = false;
};

// Throws std::invalid_argument for options that make no sense.
Totals run(Search& search, const Options& options, const Extras& extras);
Result run(Search& search, const Options& options);

}  // namespace coppice::detail
