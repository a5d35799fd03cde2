#include <coppice/base/fingerprint.hpp>
#include <coppice/bench/run/verifier.hpp>
#include <coppice/bench/solving/evidence.hpp>

namespace coppice::bench {

OrFailure<Verification> Verifier::ask(const Kernel& kernel, Goal goal,
                                      const results::StoredInstance& instance,
                                      const std::string& answer) {
    // Reading a count needs neither the instance nor any of the kernel's code.
    if (!traits_of(goal).keeps_solution) return bench::verify({kernel, Instance(), goal}, answer);
    const std::pair key(instance.name, fingerprint(answer));
    if (!known_.contains(key)) {
        known_[key] = executor_.ask(VerifyAnswer{kernel.name, instance.text, goal, answer});
    }
    return known_[key];
}

void Verifier::verify(Measurement& measured, const Kernel& kernel, Goal goal,
                      const results::StoredInstance& instance) {
    if (!measured.answer || outcome_of(measured.status) == results::Outcome::failed) return;
    const OrFailure<Verification> reply = ask(kernel, goal, instance, *measured.answer);
    if (const auto* failure = std::get_if<Failure>(&reply)) {
        mark_wrong(measured, "the verifier failed on its answer: " + failure->message);
        measured.status = RecordStatus::crash;  // the answer may yet be right
        return;
    }
    const auto& found = std::get<Verification>(reply);
    measured.solutions = found.solutions;
    measured.objective = found.objective;
    if (found.plain) measured.answer = found.plain;
    if (found.fault) mark_wrong(measured, *found.fault);
}

}  // namespace coppice::bench
