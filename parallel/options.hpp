// What to search for, how, and how it ended.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <system_error>
#include <vector>

namespace coppice {

enum class Goal { count, first, any, best, all };
enum class Engine { sequential, steal, cutoff, static_split, mpi };
enum class Status { complete, time_limit, node_limit, stopped };

class Cluster;

inline constexpr int max_threads = 1024;

__extension__ using WideCount = unsigned __int128;
std::string to_string(WideCount count);

// Nodes and seconds include those of the checkpoint that the search resumed from.
struct SearchProgress {
    // From random probes of the work that is still open.
    struct Forecast {
        double share_done = 0;  // of the nodes, from 0 to 1
        double seconds_left = 0;
        double least_seconds_left = 0;
        double most_seconds_left = 0;
        bool may_end_sooner = false;  // at a solution, or because a better one prunes more
    };

    std::uint64_t nodes = 0;
    double seconds = 0;
    std::optional<std::int64_t> objective;  // of the best solution so far
    std::optional<Forecast> forecast;       // only with Options::forecast, and if reliable
    std::error_code checkpoint_error;       // of the last write
    std::optional<double> real_objective;   // in place of `objective`, if the problem's is real
};

struct Options {
    Engine engine = Engine::steal;
    int threads = 0;  // 0: every usable core
    int depth = 3;    // cutoff and static_split only
    std::optional<std::chrono::nanoseconds> time_limit = std::nullopt;
    std::optional<std::uint64_t> node_limit = std::nullopt;  // approximate in parallel
    std::stop_token stop = {};
    Cluster* cluster = nullptr;  // mpi only
    bool simd = true;            // lets a problem by masks use the vector walker

    // `best` must beat it. The type holds any std::int64_t or double exactly.
    std::optional<long double> initial_bound = std::nullopt;

    std::string checkpoint = {};      // a file that the search resumes from and keeps up to date
    std::string checkpoint_key = {};  // names the instance; a checkpoint needs one
    std::chrono::nanoseconds checkpoint_every = std::chrono::minutes(1);

    // These keep the callback's output in step with the checkpoint. The first makes the output
    // durable and gives its length. The second cuts it back to a length, before the search starts.
    std::function<std::uint64_t()> sync_output = {};
    std::function<void(std::uint64_t length)> rewind_output = {};

    std::function<void(const SearchProgress&)> on_progress = {};
    std::chrono::nanoseconds progress_every = std::chrono::milliseconds(500);
    bool forecast = false;  // lets `on_progress` hear of the time left, which takes probes

    bool merge = true;            // lets a problem with a `merge_key` merge equal states
    std::size_t table_bytes = 0;  // the most for their table; 0: a quarter of the usable memory

    std::uint64_t seed = 0;  // of `child.random`, under Restarts
};

// One pass of a search in passes.
struct Pass {
    double limit = 0;  // a bound, a number of discrepancies or a budget of nodes
    std::uint64_t nodes = 0;

    bool operator==(const Pass&) const = default;
};

template <class Count>
struct BasicResult {
    Status status = Status::complete;
    std::uint64_t nodes = 0;
    Count solutions = 0;  // 0 or 1 from the find_ functions
    std::uint64_t tasks = 1;
    int threads_used = 1;
    int threads_refused = 0;         // of those asked for, by the system or by oneTBB
    std::uint64_t vector_nodes = 0;  // of `nodes`, those that the vector walker entered

    // With a checkpoint: what it held at the start, and why its last write failed.
    std::uint64_t earlier_nodes = 0;  // these are among `nodes`
    double earlier_seconds = 0;
    std::error_code checkpoint_error = {};

    std::size_t table_bytes = 0;    // of the table of merged states, at its largest
    std::vector<Pass> passes = {};  // empty unless the problem is wrapped: see passes.hpp
};

using Result = BasicResult<std::uint64_t>;

// The cores that this process may run on, within its affinity mask and its cgroup's quota.
int usable_cores();

}  // namespace coppice
