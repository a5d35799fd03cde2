#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

namespace coppice::results {

struct Merged {
    std::size_t records = 0;
    std::vector<int> missing_shards;
};

// Joins the shards of one suite into a run at `out`, which must be new or empty. Of a shard
// given twice, alone or in a merged run, the fuller copy is taken. Throws UserError if they differ
// in suite, build or shard count.
Merged merge_runs(const std::vector<std::filesystem::path>& shards,
                  const std::filesystem::path& out);

}  // namespace coppice::results
