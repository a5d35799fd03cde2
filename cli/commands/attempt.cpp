#include <coppice/base/system.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/base/units.hpp>
#include <coppice/bench/solving/claims.hpp>
#include <coppice/cli/commands/attempt.hpp>
#include <coppice/cli/progress.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/results/verdict/rulings.hpp>

#include <unistd.h>

#include <ctime>

namespace coppice::cli {

using bench::Verification, detail::blaming;

auto Attempt::writing(auto&& write) {
    try {
        return write();
    } catch (...) {
        failed_write_ = std::current_exception();
        throw;
    }
}

Status Attempt::search() {
    if (question_.goal == Goal::all && !options_.checkpoint.empty()) use_spool();
    SearchMeter meter;
    const bool solutions_fill_terminal = lists() && !spool_ && isatty(STDOUT_FILENO) != 0;
    options_.forecast = !solutions_fill_terminal;
    if (!meter.is_on_terminal()) options_.progress_every = SearchMeter::first_log_interval;
    options_.on_progress = [&](const SearchProgress& progress) {
        warn_of(progress.checkpoint_error);
        if (!solutions_fill_terminal) meter.show(progress);
    };
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    try {
        solved_ = bench::solve(question_, strategy_, options_,
                               [this](const Solution& solution) { take(solution); });
    } catch (...) {
        if (failed_write_) std::rethrow_exception(failed_write_);
        detail::rethrow_blaming("strategy " + quote(strategy_.name));
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    seconds_ = solved_.result.earlier_seconds + time.count();
    cpu_seconds_ = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
    if (!options_.cluster || options_.cluster->rank() == 0)
        warn_of(solved_.result.checkpoint_error);
    return solved_.result.status;
}

bool Attempt::report(const std::optional<Recipe>& recipe) const {
    const detail::Totals& result = solved_.result;
    const std::optional<std::string> answer =
        blaming(writer_, [&] { return answer_text(question_, solved_); });
    Verification verification;
    blaming(given_a_solution("the verifier"), [&] {
        if (solved_.solution) verification = verify(question_, *answer);
    });
    if (json_) {
        print(dump(fields(verification, recipe)) + '\n');
    } else if (answer && !verification.fault && (!lists() || result.solutions == 0)) {
        print(*answer + '\n');
    } else if (question_.goal == Goal::count) {
        print(fmt::format("at least {}\n", result.solutions));
    } else if (spool_ && result.status == Status::complete) {
        print_spool();
    }
    if (verification.fault) {
        print_error(fmt::format("{} is wrong: {}", strategy_.name, *verification.fault));
    }
    for (const std::string& remark : remarks()) print_error(remark);
    return !verification.fault;
}

// Even with --json, since a later command may want the solutions.
void Attempt::use_spool() {
    spool_.emplace(options_.checkpoint);
    options_.sync_output = [this] { return writing([&] { return spool_->sync(); }); };
    options_.rewind_output = [this](std::uint64_t length) {
        writing([&] { spool_->rewind(length); });
    };
}

void Attempt::take(const Solution& solution) {
    if (!lists() && !spool_) return;
    const std::string text = blaming(
        writer_, [&] { return question_.kernel.write_solution(question_.instance, solution); });
    writing([&] {
        if (spool_) return spool_->add(text);
        print((std::exchange(has_streamed_, true) ? "\n" : "") + text + '\n');
    });
}

void Attempt::print_spool() const {
    // The next command would find the solutions again, in another order.
    if (const std::error_code error = solved_.result.checkpoint_error) {
        throw UserError("the solutions are not printed until the checkpoint {} can be written: {}",
                        quote(options_.checkpoint), error.message());
    }
    if (!spool_->print()) print_error("Standard output holds the solutions already.");
}

// Warns once, until the error changes or a write succeeds.
void Attempt::warn_of(std::error_code checkpoint_error) {
    const bool is_news = std::exchange(checkpoint_error_, checkpoint_error) != checkpoint_error;
    if (!is_news || !checkpoint_error) return;
    StatusLine().wipe();
    print_error(fmt::format(
        "warning: cannot write the checkpoint {}: {}. Until a write succeeds, a stop loses the "
        "work since the last one.",
        quote(options_.checkpoint), checkpoint_error.message()));
}

// Names the part of the kernel that threw, and the strategy, whose solution may be the cause.
std::string Attempt::given_a_solution(std::string_view part) const {
    return fmt::format("{} of {}, given a solution from strategy {},", part, question_.kernel.name,
                       quote(strategy_.name));
}

std::vector<std::string> Attempt::remarks() const {
    const detail::Totals& result = solved_.result;
    std::vector<std::string> remarks;
    if (result.earlier_nodes > 0) {
        remarks.push_back(fmt::format("Resumed from the checkpoint {}, which held {} nodes and {}.",
                                      quote(options_.checkpoint),
                                      format_count(static_cast<double>(result.earlier_nodes)),
                                      format_seconds(result.earlier_seconds)));
    }
    if (const std::uint64_t earlier =
            spool_ ? spool_->lacks(static_cast<std::uint64_t>(result.solutions)) : 0) {
        remarks.push_back(
            fmt::format("Release 1.1 printed earlier solutions as it found them, so {} "
                        "are not printed again.",
                        earlier));
    }
    if (result.threads_refused > 0) remarks.push_back(why_fewer_threads());
    if (result.status != Status::complete) {
        remarks.push_back(why_unfinished());
        if (!options_.checkpoint.empty() && !result.checkpoint_error) {
            remarks.emplace_back(spool_ ? "Run the same command to resume. It prints all the "
                                          "solutions once the search is complete."
                                        : "Run the same command to resume.");
        }
    } else if (options_.initial_bound && result.solutions == 0) {
        remarks.push_back(fmt::format("Nothing beats the initial bound, {}.",
                                      describe_bound(*options_.initial_bound)));
    }
    return remarks;
}

std::string Attempt::why_fewer_threads() const {
    const int asked = options_.threads * (options_.cluster ? options_.cluster->ranks() : 1);
    return fmt::format(
        "Only {} of the {} threads could be started. Lower --threads, or raise the limits on "
        "memory and processes (ulimit -v and -u).",
        asked - solved_.result.threads_refused, asked);
}

std::string Attempt::why_unfinished() const {
    const detail::Totals& result = solved_.result;
    const auto nodes = static_cast<double>(result.nodes);
    return fmt::format(
        "{} after {} nodes in {}, {} nodes/s; {} so far.",
        result.status == Status::stopped      ? "Interrupted"
        : result.status == Status::time_limit ? "Stopped at the time limit"
                                              : "Stopped at the node limit",
        format_count(nodes), format_seconds(seconds_), format_count(nodes / seconds_),
        solved_.objective ? "this is only the best" : counted(result.solutions, "solution"));
}

// A record's fields, less those that only a run has.
Json Attempt::fields(const Verification& verification, const std::optional<Recipe>& recipe) const {
    results::Measurement measured = bench::measurement_of(question_, solved_);
    if (solved_.solution) note_verification(measured, verification);
    measured.seconds = seconds_;
    measured.timed = results::TimedAs::once;
    measured.set_up_seconds = solved_.set_up_seconds;
    // These would be of the last process alone, as would the digest of `all`.
    const bool was_resumed = solved_.result.earlier_nodes > 0;
    if (options_.cluster == nullptr && !was_resumed) {
        measured.cpu_seconds = cpu_seconds_;
        measured.peak_memory_bytes = peak_memory_bytes();
    }
    if (was_resumed && question_.goal == Goal::all) measured.answer.reset();

    Json json;
    const JsonWriter write{json};
    results::Method method =
        results::method_of(strategy_.name, options_.engine, options_.threads, options_.depth,
                           options_.cluster ? options_.cluster->ranks() : 1);
    method.set(results::simd_setting, options_.simd ? "on" : "off");
    method = bench::with_strategy(method, strategy_, strategy_.values);
    const bench::Evidence evidence{bench::promises_of(question_.kernel, nullptr),
                                   {*claim_of(method, question_.goal, measured)}};
    note_ruling(measured, rule(evidence).front());
    write(method);
    write(results::Workload{question_.kernel.name,
                            recipe ? std::optional(recipe->family->name) : std::nullopt,
                            recipe ? recipe->settings : Settings(), question_.goal});
    write(measured);
    json.erase("iterations");
    return json;
}

}  // namespace coppice::cli
