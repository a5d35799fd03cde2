#pragma once

namespace coppice::detail {

// Starts the worker threads that a search on `threads` threads will use, and keeps them for later
// searches, so that no timing includes their start.
void warm_threads(int threads);

}  // namespace coppice::detail
