// Where a case's instances come from: a sweep over a family's parameters, or files.
#pragma once

#include <coppice/bench/suite/fields.hpp>
#include <coppice/bench/suite/suite.hpp>

namespace coppice::bench {

// Fills in `family`, `points`, `swept` and `instances`, or else `files`.
void read_sources(const Field& table, const std::filesystem::path& folder, Case& into);

}  // namespace coppice::bench
