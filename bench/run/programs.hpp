// Times outside programs: gives each its input in the way that it wants, and reads its output.
#pragma once

#include <coppice/bench/suite/plan.hpp>
#include <coppice/bench/worker/executor.hpp>

#include <map>

namespace coppice::bench {

class ProgramTimer {
public:
    // Both must outlive it.
    ProgramTimer(const Plan& plan, Executor& executor) : plan_(plan), executor_(executor) {}

    // One measurement, given once for each different answer that its repeats gave.
    std::vector<Measurement> time(const PlannedInstance& planned, const Program& program,
                                  const std::string& instance);

private:
    OrFailure<ProgramRuns> run(TimeProgram request, const Program& program, const std::string& text,
                               const FileInstance* file);
    std::optional<double> start_up_of(const Case& source, const Program& program, double seconds);

    const Plan& plan_;
    Executor& executor_;
    std::map<const Program*, std::optional<double>> start_ups_;
};

}  // namespace coppice::bench
