// Times outside programs: gives each its input in the way that it wants, and reads its output.
#pragma once

#include <coppice/bench/run/verifier.hpp>
#include <coppice/bench/suite/plan.hpp>
#include <coppice/results/store/extension.hpp>

#include <map>

namespace coppice::bench {

class ProgramTimer {
public:
    // Both must outlive it.
    ProgramTimer(const Plan& plan, Executor& executor)
        : plan_(plan), executor_(executor), verifier_(executor) {}

    // Throws UserError, as `time` does, if a program has changed since it was measured.
    void check_versions(const std::vector<results::Record>& records);

    // One measurement, verified, and given once for each different answer that its repeats gave.
    std::vector<Measurement> time(const PlannedInstance& planned, const Program& program,
                                  const results::StoredInstance& instance,
                                  const CaseSettings& settings);

private:
    struct NamedFile {
        std::filesystem::file_time_type written;
        std::string fingerprint;
    };

    // Those that its command names, as they are now.
    std::map<std::string, NamedFile> files_of(const Program& program);
    void check_version(const Case& source, const Program& program);

    std::vector<Measurement> run(const Case& source, const Program& program,
                                 const results::StoredInstance& instance, const FileInstance* file,
                                 const CaseSettings& settings);
    std::optional<double> start_up_of(const Case& source, const Program& program, double seconds);

    const Plan& plan_;
    Executor& executor_;
    Verifier verifier_;
    results::ProgramVersions versions_;
    std::map<std::filesystem::path, NamedFile> files_;
    std::map<const Program*, std::optional<double>> start_ups_;
};

}  // namespace coppice::bench
