// All that a worker or a rank tells its parent, as lines of JSON. A worker has a descriptor for
// them, so a strategy may print what it likes. A launcher passes on only standard output, so a
// rank's lines must be told from others by how they start.
#pragma once

#include <coppice/base/subprocess.hpp>
#include <coppice/bench/worker/requests.hpp>

#include <set>

namespace coppice::bench {

inline constexpr int worker_channel = 3;

using OnSearchProgress = std::function<void(const SearchProgress&)>;

void open_channel(int descriptor);

// A process that dies cannot reply, so it says what it is about to do. Each step starts the time
// limit anew. A failure before the first is the harness's.
void begin_step(const Step& step = {});
void note_progress(const SearchProgress& progress);
void note_host();
void send_reply(const Reply& reply);

// The parent's end.
struct Listener {
    const Request& request;
    OnSearchProgress on_progress = {};

    int steps = 0;
    Step last_step = {};
    std::set<std::string> hosts = {};
    std::optional<Reply> reply = {};

    // Returns whether the line began a step.
    bool hear(std::string_view line);

    // Runs a copy of this program, or a launcher of copies, and listens to it.
    Exit run(Launch launch, const std::stop_token& stop);
};

}  // namespace coppice::bench
