#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/core/path.hpp>
#include <coppice/parallel/errors.hpp>
#include <coppice/parallel/supervise/checkpointer.hpp>
#include <coppice/parallel/supervise/format_1.hpp>
#include <coppice/parallel/traits.hpp>

#include <algorithm>
#include <sstream>

namespace coppice::detail {
namespace {

constexpr std::uint64_t signed_nodes = 512;  // part of the format
constexpr std::chrono::milliseconds time_to_sign{100};

[[noreturn]] void throw_no_key() {
    throw BadRequest(
        "a checkpoint needs a checkpoint_key, or its file could answer for another instance: give "
        "a text that differs whenever the instance does, such as its parameters or a hash of it");
}

void require_same(const std::string& what, const std::string& stored, const std::string& ours) {
    if (stored == ours) return;
    const auto shown = [](const std::string& text) {
        return text.empty() ? "none" : "'" + text + "'";
    };
    throw BadCheckpoint("it was saved for another " + what + ": " + shown(stored) +
                        ", and this search has " + shown(ours));
}

// Throws NotReplayable. Any other error may lie beyond the end of the search.
void replay_paths(const Task& work) {
    struct Passer final : Guide {
        std::uint64_t passed = 0;
        Turn meet(const Spot& /*spot*/) override {
            return ++passed < 1'000'000 ? Turn::skip : Turn::stop;
        }
    } passer;
    try {
        work.trace(passer);
    } catch (const NotReplayable&) {
        throw;
    } catch (...) {
        return;
    }
}

// Adds to the work all that lies to its right.
std::string with_all_after(std::string_view work) {
    std::string before;
    Path last = unpack_path(work);
    for (; !work.empty(); last = unpack_path(work)) before += pack_path(last);
    for (Level& level : last) {
        if (&level != &last.back()) level.next = level.seen;
        level.end = endless;
    }
    return before + pack_path(last);
}

}  // namespace

Checkpointer::Checkpointer(Search& search, const Options& options)
    : search_(search), options_(options), file_(options.checkpoint) {
    const std::optional<ObjectiveCode> bound = search.code_to_beat();
    earlier_ = {.key = options.checkpoint_key,
                .goal = std::string(name_of(search.goal())),
                .initial_bound = bound ? std::to_string(*bound) : "",
                .schedule = search.passes ? search.passes->identity() : "",
                .output = 0,
                .work = search.root()->pack()};
    std::ranges::replace(earlier_.key, '\n', ' ');
    try {
        if (const std::optional<std::string> text = file_.read()) {
            resume(parse_checkpoint(*text));
        } else {
            if (earlier_.key.empty()) throw_no_key();
            earlier_.tree = signature();
        }
    } catch (const BadCheckpoint& reason) {
        throw BadRequest("cannot resume from the checkpoint " + options.checkpoint + ": " +
                         reason.what() +
                         ". The file is unchanged. Name another file, or remove this one to "
                         "start again");
    }
    if (options.rewind_output) rewind_output();
}

// Where no length was stored, all of the output stands. That is stored before the output grows.
void Checkpointer::rewind_output() {
    if (!earlier_.output) {
        earlier_.output = options_.sync_output();
        error_ = file_.replace(format_checkpoint(earlier_));
    }
    options_.rewind_output(*earlier_.output);
}

void Checkpointer::resume(Checkpoint stored) try {
    require_same("goal", stored.goal, earlier_.goal);
    // A search that began in format 1 may have no key, and then its tree is the only evidence.
    if (!stored.key.empty()) require_same("instance or strategy", stored.key, earlier_.key);
    require_same("initial bound", stored.initial_bound, earlier_.initial_bound);
    require_same("series of passes", stored.schedule, earlier_.schedule);
    const std::string tree = signature(stored.format == 1 ? "" : stored.tree);
    if (stored.format == 1 ? !upgrade_format_1(stored, search_) : stored.tree != tree) {
        throw BadCheckpoint(
            "it was saved for another tree, so the instance or the search's code has changed");
    }
    stored.key = earlier_.key;
    stored.tree = tree;
    earlier_ = std::move(stored);

    if (!earlier_.passes.empty()) {
        search_.passes->unpack(earlier_.passes, earlier_.best);
    } else if (!earlier_.best.empty()) {
        search_.accept(earlier_.best);
    }
    if (search_.findings.code() != earlier_.objective) {
        throw BadCheckpoint(
            "it was saved for another tree: its best solution now has a different objective");
    }
    replay_paths(*work());
} catch (const NotReplayable& error) {
    throw BadCheckpoint(std::string("its paths do not fit this tree (") + error.what() + ")");
}

// If slow nodes cut the signature short, their number follows the hash, and a resume signs as many.
std::string Checkpointer::signature(const std::string& stored) const {
    std::uint64_t hash = 0;
    std::uint64_t nodes = signed_nodes;
    std::istringstream(stored) >> hash >> nodes;
    const std::optional<Signature> found =
        signature_of(search_, *search_.root(), std::min(nodes, signed_nodes),
                     stored.empty() ? std::optional(time_to_sign) : std::nullopt);
    if (!found) throw BadRequest(memory_forbids("a checkpoint"));
    const bool is_short = found->nodes < signed_nodes && found->left_over > 0;
    return std::to_string(found->hash) + (is_short ? " " + std::to_string(found->nodes) : "");
}

void Checkpointer::save(const TaskQueue& queue, const Totals& totals, Clock::duration time) {
    const bool has_failed = queue.termination().error != nullptr;
    if (has_failed && !queue.has_waiting()) return;
    Checkpoint now = earlier_;
    now.nodes += totals.nodes;
    now.solutions = add_counts(now.solutions, totals.solutions);
    now.milliseconds += std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
    now.output = options_.sync_output ? std::optional(options_.sync_output()) : std::nullopt;
    now.objective = search_.findings.code();
    now.best = search_.findings.packed_solution();
    now.work.clear();
    for (const Task* task : queue.waiting()) now.work += task->pack();
    // The error may yet give way to a hit on its left. If not, the next search must meet it again.
    if (has_failed) now.work = with_all_after(now.work);
    if (const Kept* const hit = queue.termination().hit.get()) {
        // It lies right of all other work, and the next search enters it again.
        now.work += hit->packed;
        --now.nodes;
    }
    if (search_.passes) now.passes = search_.passes->pack(now.nodes - earlier_.nodes);
    static_cast<void>(finish());  // it keeps the error
    // Where no thread can be started, the write is made when it is waited for.
    writing_ = std::async(
        [this, saved = std::move(now)] { return file_.replace(format_checkpoint(saved)); });
    if (writing_.wait_for(std::chrono::seconds(0)) == std::future_status::deferred)
        static_cast<void>(finish());
}

std::error_code Checkpointer::last_error() {
    const bool has_ended =
        writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return has_ended ? finish() : error_;
}

std::error_code Checkpointer::finish() {
    if (writing_.valid()) error_ = writing_.get();
    return error_;
}

}  // namespace coppice::detail
