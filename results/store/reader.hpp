// Reading a run directory. Nothing named in one is ever executed.
#pragma once

#include <coppice/results/model/run.hpp>

#include <filesystem>
#include <vector>

namespace coppice::results {

// These throw UserError for a missing or damaged run, naming the file and line.
Manifest read_manifest(const std::filesystem::path& directory);
Run read_run(const std::filesystem::path& directory);
std::vector<StoredInstance> read_stored_instances(const std::filesystem::path& directory);

}  // namespace coppice::results
