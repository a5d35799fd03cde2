#include <coppice/base/error.hpp>
#include <coppice/base/suspension.hpp>
#include <coppice/bench/worker/attempts.hpp>

#include <csignal>

namespace coppice::bench {
namespace {

constexpr int most_suspensions = 5;

struct Suspended : std::runtime_error {
    Suspended() : runtime_error("suspended") {}
};

// Gives nothing if this process or the one that it ran was suspended.
std::optional<Attempt> unless_suspended(const std::function<Attempt()>& attempt) {
    SuspensionWatch watch;
    std::optional<Attempt> made;
    try {
        made = attempt();
    } catch (const Suspended&) {
        return std::nullopt;
    } catch (const std::runtime_error&) {
        // A suspension may be why it was too slow to start. A stop request is met again.
        if (watch.was_suspended()) return std::nullopt;
        throw;
    }
    return watch.was_suspended() ? std::nullopt : std::move(made);
}

Attempt without_suspension(const std::function<Attempt()>& attempt) {
    for (int count = 0; count < most_suspensions; ++count) {
        if (std::optional<Attempt> made = unless_suspended(attempt)) return std::move(*made);
    }
    throw std::runtime_error(
        fmt::format("a measurement was suspended {} times in a row, so it cannot be timed; run "
                    "it where nothing stops or freezes its processes",
                    most_suspensions));
}

}  // namespace

Reply undisturbed(const std::function<Attempt()>& attempt) {
    Attempt first = without_suspension(attempt);
    return first.is_in_doubt ? without_suspension(attempt).reply : std::move(first.reply);
}

Exit run_attempt(const Launch& launch, const std::stop_token& stop) {
    Exit exit = run_process(launch, stop);
    if (exit.was_suspended) throw Suspended();
    return exit;
}

bool was_ended_from_outside(const Exit& exit) {
    if (exit.cause != Exit::Cause::signalled && exit.cause != Exit::Cause::exited) return false;
    const int number = exit.cause == Exit::Cause::signalled ? exit.code : exit.code - 128;
    return number == SIGTERM || number == SIGINT || number == SIGHUP || number == SIGKILL ||
           number == SIGQUIT || number == SIGUSR1 || number == SIGUSR2 || number == SIGXCPU;
}

Failure failure_of(const Exit& exit, const CaseSettings& settings) {
    if (exit.cause == Exit::Cause::memory_limit) {
        return {RecordStatus::memory_limit, describe(exit)};
    }
    if (exit.cause != Exit::Cause::time_limit) return {RecordStatus::crash, describe(exit)};
    return {RecordStatus::time_limit, describe(exit),
            std::chrono::duration<double>(settings.time_limit).count()};
}

Attempt outcome_of(const Exit& exit, const Listener& heard, const CaseSettings& settings) {
    // One that hangs after its reply has done its work.
    const bool is_late = exit.cause == Exit::Cause::time_limit;
    const bool has_replied = heard.reply && (exit.succeeded() || is_late);
    if (!has_replied && is_late && heard.steps > 1 && !holds_alternative<Examine>(heard.request)) {
        return {
            Failure{.message = "it hung after its first search had ended", .step = heard.last_step},
            heard.last_step.what != among_others};
    }
    Attempt attempt{has_replied ? *heard.reply : failure_of(exit, settings)};
    auto* failure = std::get_if<Failure>(&attempt.reply);
    if (failure) failure->step = heard.last_step;
    if (failure && failure->status != RecordStatus::memory_limit && heard.steps == 0) {
        throw std::runtime_error(fmt::format(
            "{} could not start: {}",
            holds_alternative<LaunchRanks>(heard.request) ? "the ranks" : "a worker process",
            failure->message));
    }
    return attempt;
}

}  // namespace coppice::bench
