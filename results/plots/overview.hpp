// One picture of a whole run.
#pragma once

#include <coppice/results/analysis/analysis.hpp>
#include <coppice/results/plots/figure.hpp>

namespace coppice::results {

// None if nothing in the run has a time.
std::optional<Figure> overview_figure(const Analysis& analysis);

}  // namespace coppice::results
