// The things that a run gets from its workers: times and profiles.
#pragma once

#include <coppice/bench/run/other_instances.hpp>
#include <coppice/bench/run/programs.hpp>

namespace coppice::bench {

class Measurer {
public:
    // The first two must outlive it. Given a counter, it counts instructions too.
    Measurer(const Plan& plan, Executor& executor, std::optional<InstructionCounter> counter = {});

    // Throws UserError if a case uses mpi and its launcher cannot start this program.
    void try_launchers();

    void check_programs(const std::vector<results::Record>& records) {
        programs_.check_versions(records);
    }

    // One measurement, verified, and given once for each different answer that its repeats gave.
    std::vector<Measurement> time(const PlannedInstance& planned, const Method& method,
                                  const results::StoredInstance& instance,
                                  const CaseSettings& settings, int round);

    // Tells it how long a profile may take.
    void recall(const results::Record& record);

    // These add the strategies, and the engines, that the profile lacks.
    void add_depths(results::Profile& profile, const PlannedInstance& planned,
                    const std::string& instance);
    void add_timelines(results::Profile& profile, const PlannedInstance& planned,
                       const std::string& instance);

private:
    Command command(std::vector<std::string> words) const;
    OrFailure<Measurement> ask_worker(const Case& source, const TimeSearch& search);
    OrFailure<Measurement> time_among_others(const PlannedInstance& planned, TimeSearch search);
    std::uint64_t instructions_of(const PlannedInstance& planned, const SearchSpec& search);
    std::chrono::nanoseconds time_to_walk(const PlannedInstance& planned,
                                          const Method& method) const;

    const Plan& plan_;
    Executor& executor_;
    ProgramTimer programs_;
    Verifier verifier_;
    OtherInstances others_;
    std::optional<InstructionCounter> counter_;
    // By instance, method and, where it matters, seed.
    std::map<std::tuple<const PlannedInstance*, Method, std::uint64_t>, std::uint64_t>
        instructions_;
    // For each instance in the plots, the longest complete search by each strategy and its options.
    std::map<std::string, std::map<std::pair<std::string, Settings>, double>> shown_;
};

// The plots show one instance of a case, from the middle of its sweep: neither trivial nor out of
// reach. Rules are counted on every instance that their gains are measured on.
bool is_shown_in_plots(const Case& source, const PlannedInstance& planned);
std::vector<std::string> strategies_to_profile(const Case& source, const PlannedInstance& planned);

// The most that a profile spends on a search that may never end.
inline constexpr std::chrono::nanoseconds depths_time_limit = std::chrono::milliseconds(500);
inline constexpr std::chrono::nanoseconds timeline_time_limit = std::chrono::seconds(2);

}  // namespace coppice::bench
