// Whoever answers requests. The runner and the checks know no more of workers than this.
#pragma once

#include <coppice/bench/worker/builds.hpp>
#include <coppice/bench/worker/channel.hpp>

#include <concepts>
#include <stop_token>
#include <utility>

namespace coppice::bench {

class Executor {
public:
    virtual ~Executor() = default;

    // Whatever goes wrong with the work itself is a Failure. Interrupted, and whatever goes wrong
    // with the harness, is thrown as a std::runtime_error, so that it cannot become a record.
    template <std::convertible_to<Request> Kind>
    OrFailure<typename Kind::Reply> ask(Kind request) {
        Reply reply = execute(std::move(request));
        if (auto* failure = std::get_if<Failure>(&reply)) return std::move(*failure);
        return std::get<typename Kind::Reply>(std::move(reply));
    }

private:
    virtual Reply execute(const Request& request) = 0;
};

// Gives each request to a fresh exec of the build that its method names, which may hang or crash
// without harm.
class ProcessExecutor final : public Executor {
public:
    // The callback hears of long searches that are not timed. The other builds must outlive this.
    explicit ProcessExecutor(std::stop_token stop, OnSearchProgress on_progress = {},
                             const BuildFiles* others = nullptr)
        : stop_(std::move(stop)), on_progress_(std::move(on_progress)), others_(others) {}

private:
    Reply execute(const Request& request) override;
    std::filesystem::path program_for(const Request& request) const;

    std::stop_token stop_;
    OnSearchProgress on_progress_;
    const BuildFiles* others_;
};

// The longest that timing a search takes, if it keeps to its limits.
std::chrono::nanoseconds longest_time(const CaseSettings& settings);

}  // namespace coppice::bench
