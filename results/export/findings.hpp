// What the gate found, and what it could not have detected, in words.
#pragma once

#include <coppice/results/export/document.hpp>

namespace coppice::results {

// For two runs that have a tolerance or a changed answer.
Section findings_section(const Changes& changes);

}  // namespace coppice::results
