#pragma once

#include <coppice/results/run_directory.hpp>

#include <cstddef>
#include <filesystem>
#include <vector>

namespace coppice::results {

struct Merged {
    std::size_t records = 0;
    std::vector<int> missing_shards;
};

// Joins the shards of one suite into a run at `out`, which must be new or empty. A shard given
// twice is taken once. Throws std::invalid_argument if they differ in suite, build or shard count.
Merged merge_runs(const std::vector<std::filesystem::path>& shards,
                  const std::filesystem::path& out, const Decoder& decode);

std::vector<int> missing_shards(const Manifest& manifest);

}  // namespace coppice::results
