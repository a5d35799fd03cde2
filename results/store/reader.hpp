// Reading a run directory. Nothing named in one is ever executed.
#pragma once

#include <coppice/results/model/run.hpp>

#include <filesystem>

namespace coppice::results {

// These throw UserError for a missing or damaged run, naming the file and line.
int read_format(const std::filesystem::path& directory);
Manifest read_manifest(const std::filesystem::path& directory);

// What the files hold, in the present format, with the records in their order.
Run read_stored_run(const std::filesystem::path& directory);

// The same, ruled on by all of its evidence, and with no two builds in one row.
Run read_run(const std::filesystem::path& directory);

void read_instance_texts(const std::filesystem::path& directory, Run& run);

}  // namespace coppice::results
