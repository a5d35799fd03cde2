#pragma once

#include <coppice/bench/worker/executor.hpp>

#include <functional>
#include <vector>

namespace coppice::bench {

// Searches nothing and starts no process. Unless `override` has a reply, every count is 7.
class FakeExecutor final : public Executor {
public:
    std::function<std::optional<Reply>(const Request&)> override;
    std::vector<Request> asked;

    static Measurement counting(std::uint64_t solutions) {
        return {.solutions = solutions, .answer = std::to_string(solutions), .seconds = 0.25};
    }

    template <class Kind>
    std::vector<Kind> all() const {
        std::vector<Kind> requests;
        for (const Request& request : asked) {
            if (const auto* one = std::get_if<Kind>(&request)) requests.push_back(*one);
        }
        return requests;
    }

private:
    Reply execute(const Request& request) override {
        asked.push_back(request);
        if (std::optional<Reply> reply = override ? override(request) : std::nullopt) return *reply;
        if (const auto* depths = std::get_if<CountDepths>(&request)) {
            return results::DepthProfile{depths->method.strategy, {1, 7}};
        }
        if (const auto* trace = std::get_if<TraceWorkers>(&request)) {
            return results::Timeline{trace->method, 1, true, {{0, 0, 1}}};
        }
        if (holds_alternative<TimeProgram>(request)) return ProgramRuns{{.seconds = 0.5}, {"7"}};
        return counting(7);
    }
};

}  // namespace coppice::bench
