#include <coppice/base/error.hpp>
#include <coppice/base/subprocess.hpp>
#include <coppice/bench/check/check.hpp>

#include <algorithm>
#include <set>

namespace coppice::bench {
namespace {

using Clock = std::chrono::steady_clock;

// Together they keep the check of a slow program within half a minute.
constexpr std::chrono::seconds time_for_extras{20};
constexpr std::chrono::seconds time_for_shrinking{8};

// Batches grow while they are quick: workers are then few, and little is tried after a failure.
constexpr std::chrono::milliseconds quick_batch{250};
constexpr std::size_t largest_batch = 32;

Checked try_in_order(const Trial& trial, std::span<const Sample> samples,
                     Clock::time_point no_extras_after) {
    Checked checked;
    for (std::size_t size = 1; !samples.empty() && !checked.finding;) {
        const Clock::time_point start = Clock::now();
        if (samples.front().is_extra && start > no_extras_after) break;
        size = std::min(size, samples.size());
        try_batch(trial, samples.first(size), checked);
        samples = samples.subspan(size);
        size =
            Clock::now() - start < quick_batch ? std::min(2 * size, largest_batch) : (size + 1) / 2;
    }
    checked.spared = samples.size();
    return checked;
}

// Moves to a simpler sample that fails too, until none does. The steps before the one that worked
// will most likely pass again, so they are tried last.
Finding shrunk(const Trial& trial, Finding finding) {
    const Clock::time_point deadline = Clock::now() + time_for_shrinking;
    std::set<std::string> tried = {finding.sample.text};  // a shrinker may go round in circles
    for (std::size_t step = 0;;) {
        const std::vector<Sample> simpler =
            simpler_samples(trial.kernel, finding.sample, !trial.command.empty());
        std::set<std::string> seen = tried;
        std::vector<Sample> fresh;
        for (std::size_t i = 0; i < simpler.size(); ++i) {
            const Sample& one = simpler[(step + i) % simpler.size()];
            if (seen.insert(one.text).second) fresh.emplace_back(one).is_extra = true;
        }
        std::optional<Finding> next = try_in_order(trial, fresh, deadline).finding;
        if (!next) return finding;
        finding = std::move(*next);
        tried.insert(finding.sample.text);
        step = std::ranges::find(simpler, finding.sample.text, &Sample::text) - simpler.begin();
    }
}

}  // namespace

Checked check(Trial trial, const Sampling& sampling,
              const std::function<void(const Finding&)>& report) {
    const Kernel& kernel = trial.kernel;
    if (!trial.command.empty()) {
        find_executable(trial.command.front(), ".");
        default_strategy(kernel, kernel.default_goal);
    }
    const std::vector<Sample> all =
        trial.command.empty() ? samples_of(kernel, sampling) : program_samples_of(kernel, sampling);
    for (std::span<const Sample> samples = all;;) {
        Checked checked = try_in_order(trial, samples, Clock::now() + time_for_extras);
        if (!checked.finding) return checked;
        const Finding smallest = shrunk(trial, *checked.finding);
        report(smallest);
        // Shrinking may have led to another culprit, and then the first one fails again.
        const std::size_t earlier = trial.dismissed.size();
        for (const std::string& culprit : smallest.blame.strategies) {
            std::erase(trial.suspects, culprit);
            if (!culprit.empty()) trial.dismissed.push_back(culprit);
        }
        if (trial.suspects.empty() || trial.dismissed.size() == earlier) return checked;
        samples = {std::ranges::find(samples, checked.finding->sample.text, &Sample::text),
                   samples.end()};
    }
}

}  // namespace coppice::bench
