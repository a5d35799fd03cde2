// One instance of `solve`, searched and reported.
#pragma once

#include <coppice/bench/solving/verify.hpp>
#include <coppice/cli/commands/input.hpp>
#include <coppice/cli/commands/spool.hpp>
#include <coppice/results/model/json.hpp>

namespace coppice::cli {

class Attempt {
public:
    Attempt(const bench::Question& question, const ChosenStrategy& strategy, Options options,
            bool json)
        : question_(question), strategy_(strategy), options_(std::move(options)), json_(json) {}

    Status search();

    // Returns false for an answer that the verifier rejects, which is not printed as one.
    bool report(const std::optional<Recipe>& recipe) const;

private:
    bool lists() const { return question_.goal == Goal::all && !json_; }
    void use_spool();
    void take(const Solution& solution);
    void print_spool() const;
    auto writing(auto&& write);
    void warn_of(std::error_code checkpoint_error);

    std::string given_a_solution(std::string_view part) const;
    std::vector<std::string> remarks() const;
    std::string why_fewer_threads() const;
    std::string why_unfinished() const;
    Json fields(const bench::Verification& verification, const std::optional<Recipe>& recipe) const;

    bench::Question question_;
    const ChosenStrategy& strategy_;
    Options options_;
    bool json_;
    std::string writer_ = given_a_solution("the answer format");
    std::optional<Spool> spool_;
    bool has_streamed_ = false;
    std::exception_ptr failed_write_;  // it ends the search, but is not the strategy's fault
    std::error_code checkpoint_error_;
    bench::Solved solved_;
    double seconds_ = 0;  // with those of the checkpoint
    double cpu_seconds_ = 0;
};

}  // namespace coppice::cli
