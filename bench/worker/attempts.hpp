// Decides why a process gave no answer. A failure of the work becomes a record, an outside
// disturbance leads to another attempt, and a failure of the harness is thrown.
#pragma once

#include <coppice/bench/worker/channel.hpp>

#include <functional>

namespace coppice::bench {

struct Attempt {
    Reply reply;
    bool is_in_doubt = false;  // a failure that something else may have caused
};

// Makes the attempt again if it was suspended, a few times at most; and a failure that is in doubt
// stands only if it comes twice.
Reply undisturbed(const std::function<Attempt()>& attempt);

// For use within `undisturbed`: abandons the attempt if the process was suspended.
Exit run_attempt(const Launch& launch, const std::stop_token& stop);

// By a signal that no fault raises; or with the status by which a shell reports one.
bool was_ended_from_outside(const Exit& exit);

// Of a process that had begun its work.
Failure failure_of(const Exit& exit, const CaseSettings& settings);

// Of a worker or of ranks. Throws if they never began the work.
Attempt outcome_of(const Exit& exit, const Listener& heard, const CaseSettings& settings);

}  // namespace coppice::bench
