// Depth first on the calling thread.
#include <coppice/parallel/engines/search_run.hpp>

namespace coppice::detail {

void run_sequential(SearchRun& run, HeldTask root) { run.walk_to_end(std::move(root)); }

}  // namespace coppice::detail
