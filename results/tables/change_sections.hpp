#pragma once

#include <coppice/results/statistics/changes.hpp>
#include <coppice/results/tables/document.hpp>

namespace coppice::results {

// One section a case, then one on the two runs as a whole. It has no warnings yet.
Document document_of(const Changes& changes);

}  // namespace coppice::results
