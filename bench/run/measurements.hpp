// The things that a run gets from its workers: times and profiles.
#pragma once

#include <coppice/bench/run/other_instances.hpp>
#include <coppice/bench/run/programs.hpp>

namespace coppice::bench {

class Measurer {
public:
    // The first two must outlive it. Given a counter, it counts instructions too.
    Measurer(const Plan& plan, Executor& executor, std::optional<InstructionCounter> counter = {})
        : plan_(plan),
          executor_(executor),
          programs_(plan, executor),
          verifier_(executor),
          others_(plan),
          counter_(counter) {}

    // Throws UserError if a case uses mpi and its launcher cannot start this program.
    void try_launchers();

    void check_programs(const std::vector<results::Record>& records) {
        programs_.check_versions(records);
    }

    // One measurement, verified, and given once for each different answer that its repeats gave.
    std::vector<Measurement> time(const PlannedInstance& planned, const Method& method,
                                  const results::StoredInstance& instance,
                                  const CaseSettings& settings, int round);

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

    const Plan& plan_;
    Executor& executor_;
    ProgramTimer programs_;
    Verifier verifier_;
    OtherInstances others_;
    std::optional<InstructionCounter> counter_;
    // By instance, method and, where it matters, seed.
    std::map<std::tuple<const PlannedInstance*, Method, std::uint64_t>, std::uint64_t>
        instructions_;
};

// The plots show one instance of a case, from the middle of its sweep: neither trivial nor out of
// reach. Rules are counted on every instance that their gains are measured on.
bool is_shown_in_plots(const Case& source, const PlannedInstance& planned);
std::vector<std::string> strategies_to_profile(const Case& source, const PlannedInstance& planned);

// The most that a profile spends on a search.
inline constexpr std::chrono::nanoseconds depths_time_limit = std::chrono::milliseconds(500);
inline constexpr std::chrono::nanoseconds timeline_time_limit = std::chrono::seconds(2);

}  // namespace coppice::bench
