// What a run stores of its plan: its manifest, and its instances.
#pragma once

#include <coppice/bench/run/runner.hpp>

namespace coppice::bench {

results::Manifest manifest_of(const Plan& plan, const RunContext& context);

// None for a generated instance.
std::optional<std::string> file_of(const Case& source, const PlannedInstance& planned);

results::Promises promises_of(const Case& source, const PlannedInstance& planned);

// With no references yet. `program` is this program's name.
results::StoredInstance make_instance(const Case& source, const PlannedInstance& planned,
                                      const std::string& program);

}  // namespace coppice::bench
