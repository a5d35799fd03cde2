// What the gate found, and what it could not have detected, in words.
#pragma once

#include <coppice/results/export/document.hpp>

namespace coppice::results {

// Of a gate that has a tolerance, or found a changed answer.
Section findings_section(const Gate& gate, const Metric& metric);

}  // namespace coppice::results
