// Has answers verified in workers, since a kernel's own code may crash or hang on a bad one.
#pragma once

#include <coppice/bench/worker/executor.hpp>

#include <map>
#include <utility>

namespace coppice::bench {

class Verifier {
public:
    explicit Verifier(Executor& executor) : executor_(executor) {}

    // Fills in what the answer says, if there is one. A bad answer makes it a failure.
    void verify(Measurement& measured, const Kernel& kernel, Goal goal,
                const results::StoredInstance& instance, bool is_output = false);

private:
    OrFailure<Verification> ask(const Kernel& kernel, const std::string& instance,
                                VerifyAnswer request);

    Executor& executor_;
    // By instance and the answer's fingerprint. Most answers come again in every round.
    std::map<std::pair<std::string, std::uint64_t>, OrFailure<Verification>> known_;
};

}  // namespace coppice::bench
