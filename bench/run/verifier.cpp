#include <coppice/base/fingerprint.hpp>
#include <coppice/bench/run/verifier.hpp>

namespace coppice::bench {

OrFailure<Verification> Verifier::ask(const Kernel& kernel, const std::string& instance,
                                      VerifyAnswer request) {
    // Reading a count needs neither the instance nor any of the kernel's code.
    const Goal goal = request.goal;
    if (goal == Goal::count && request.is_output)
        return verify_output({kernel, Instance(), goal}, request.answer);
    if (!traits_of(goal).keeps_solution && !request.is_output)
        return bench::verify({kernel, Instance(), goal}, request.answer);
    const std::pair key(instance, fingerprint(request.answer));
    if (!known_.contains(key)) known_[key] = executor_.ask(std::move(request));
    return known_[key];
}

void Verifier::verify(Measurement& measured, const Kernel& kernel, Goal goal,
                      const results::StoredInstance& instance, bool is_output) {
    if (!measured.answer || outcome_of(measured.status) == results::Outcome::failed) return;
    const OrFailure<Verification> reply =
        ask(kernel, instance.name, {kernel.name, instance.text, goal, *measured.answer, is_output});
    const auto* failure = std::get_if<Failure>(&reply);
    note_verification(
        measured, failure ? Verification{"the verifier failed on its answer: " + failure->message}
                          : std::get<Verification>(reply));
    if (failure) measured.status = RecordStatus::crash;  // the answer may yet be right
}

}  // namespace coppice::bench
