// The names by which stored runs know instances and suites. They are the same on every machine and
// in every release, so nothing here is made from text meant for people, and none of it may change.
#pragma once

#include <coppice/base/fingerprint.hpp>
#include <coppice/bench/suite/case.hpp>

#include <string>

namespace coppice::bench {

// Follows from what the instance is.
std::string instance_name(const Case& source, std::size_t ordinal);

// Fingerprints of the case's limits and programs, which must match for records to be comparable.
Settings conditions_of(const Case& source);

// Of all that decides the suite's measurements. Comments and layout are not in it.
std::string suite_fingerprint(const Suite& suite);

}  // namespace coppice::bench
