// The names by which stored runs know instances and suites.
#pragma once

#include <coppice/base/fingerprint.hpp>
#include <coppice/bench/suite/case.hpp>

#include <string>

namespace coppice::bench {

// Follows from what the instance is. It pairs the runs of different releases, so it never changes.
std::string instance_name(const Case& source, std::size_t ordinal);

// Fingerprints of the case's limits and programs, which must match for records to be comparable.
Settings conditions_of(const Case& source);

// Of all that decides the suite's measurements. Comments and layout are not in it. It is compared
// only between runs of one build.
std::string suite_fingerprint(const Suite& suite);

}  // namespace coppice::bench
