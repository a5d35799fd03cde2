// What the parent asks of a worker process, and what comes back.
#pragma once

#include <coppice/bench/suite/suite.hpp>
#include <coppice/results/run.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::bench {

enum class Errand {
    measure,   // time the search
    solve,     // search once, and hold every solution of `all` to the verifier
    depths,    // count the nodes at each depth
    timeline,  // note when each thread is busy
    greet,     // nothing: shows that the launcher works
};

struct Job {
    Errand errand = Errand::measure;
    std::string kernel;
    std::string instance;  // its text
    Goal goal = Goal::count;
    results::Method method;
    Limits limits;
    std::chrono::nanoseconds min_time{};
    std::vector<std::string> command;  // an outside program, or the launcher for mpi
    std::filesystem::path folder = ".";
};

struct Reply {
    results::Record record;  // only what was measured: not yet named or judged
    std::vector<std::uint64_t> depths;
    std::vector<results::BusySpan> spans;
    std::vector<std::string> other_answers;  // from an outside program's repeats, where they differ
};

Reply failure(results::Status status, std::string message);

std::string encode(const Job& job);
Job decode_job(const std::string& bytes);

// A marked line, which can be told from whatever else a strategy or a launcher prints.
std::string encode(const Reply& reply);
std::optional<Reply> find_reply(std::string_view output);

}  // namespace coppice::bench
