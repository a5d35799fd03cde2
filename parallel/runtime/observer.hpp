// A window on a running search, for progress lines and timelines. Timed searches have none.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

namespace coppice::detail {

// A worker ran one task from `start` to `end`, in seconds from the start of the search.
struct Span {
    int worker = 0;
    double start = 0;
    double end = 0;
    std::optional<int> from;  // the other worker that handed the task over

    bool operator==(const Span&) const = default;

    // As a run stores it.
    static void fields(auto& self, auto& field) {
        field("worker", self.worker);
        field("start", self.start);
        field("end", self.end);
        field("from", self.from);
    }
};

struct Observer {
    std::atomic<std::uint64_t> nodes = 0;  // so far, roughly; may be read while the search runs
    bool record_spans = false;
    std::vector<Span> spans;  // to be read when the search has ended
};

}  // namespace coppice::detail
