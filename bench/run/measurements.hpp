// The things that a run gets from its workers: times and profiles.
#pragma once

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
          counter_(counter) {}

    // Throws UserError if a case uses mpi and its launcher cannot start this program.
    void try_launchers();

    void check_programs(const std::vector<results::Record>& records) {
        programs_.check_versions(records);
    }

    // One measurement, verified, and given once for each different answer that its repeats gave.
    std::vector<Measurement> time(const PlannedInstance& planned, const Method& method,
                                  const results::StoredInstance& instance,
                                  const CaseSettings& settings);

    // Adds the strategies and the engines that the profile lacks.
    void complete(results::Profile& profile, const PlannedInstance& planned,
                  const std::string& instance);

private:
    Command command(std::vector<std::string> words) const;
    std::uint64_t instructions_of(const PlannedInstance& planned, const SearchSpec& search);

    const Plan& plan_;
    Executor& executor_;
    ProgramTimer programs_;
    Verifier verifier_;
    std::optional<InstructionCounter> counter_;
    std::map<std::pair<const PlannedInstance*, Method>, std::uint64_t> instructions_;
};

// The most that a profile spends on a search.
inline constexpr std::chrono::nanoseconds depths_time_limit = std::chrono::milliseconds(500);
inline constexpr std::chrono::nanoseconds timeline_time_limit = std::chrono::seconds(2);

}  // namespace coppice::bench
