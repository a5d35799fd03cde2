#include <coppice/parallel/analysis/probes.hpp>
#include <coppice/parallel/checkpoint/checkpointer.hpp>
#include <coppice/parallel/traits.hpp>

namespace coppice::detail {
namespace {

// The number of nodes and the worth of the solutions at each level of a narrow, fixed descent.
// Checkpoints hold this, so it must never change.
std::string fingerprint_of_tree(Search& search, const Task& root) {
    constexpr std::size_t width = 8;
    constexpr int levels = 64;
    const Probing probing(search);
    std::unique_ptr<Sampler> level = search.sampler(root);
    std::string seen;
    for (int depth = 0; depth < levels && level->size() > 0; ++depth) {
        const std::size_t size = level->size();
        if (size > width) {
            std::vector<std::size_t> positions;
            for (std::size_t i = 0; i < width; ++i) {
                positions.push_back((i * size + (depth + 5 * i) * 7919 % size) / width);
            }
            level = level->only(positions);
        }
        seen += std::to_string(size) + ' ';
        try {
            seen += std::to_string(level->descend()) + ' ';
        } catch (...) {
            break;  // the search will meet this error itself, unless it ends before
        }
    }
    return checksum_of(seen);
}

// Throws NotReplayable. Any other error may lie beyond the end of the search.
void replay_paths(Search& search, const Task& work) {
    const Probing probing(search);
    try {
        search.sampler(work);
    } catch (const NotReplayable&) {
        throw;
    } catch (...) {
        return;
    }
}

std::string on_one_line(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

void require_same_search(const SearchIdentity& stored, const SearchIdentity& ours) {
    const auto require_same = [&](const char* what, std::string SearchIdentity::*part) {
        if (stored.*part == ours.*part) return;
        const auto shown = [](const std::string& text) {
            return text.empty() ? "none" : "'" + text + "'";
        };
        throw BadCheckpoint(std::string("it was saved for another ") + what + ": " +
                            shown(stored.*part) + ", and this search has " + shown(ours.*part));
    };
    require_same("goal", &SearchIdentity::goal);
    require_same("instance or strategy", &SearchIdentity::key);
    require_same("initial bound", &SearchIdentity::initial_bound);
    require_same("form of problem", &SearchIdentity::form);
    if (stored.tree == ours.tree) return;
    throw BadCheckpoint(
        "it was saved for another tree, so the instance or the search's code has changed");
}

}  // namespace

Checkpointer::Checkpointer(Search& search, const Options& options, bool is_in_place)
    : search_(search), options_(options), wire_(search.wire()) {
    const bool has_bound = options.initial_bound && traits_of(search.goal()).has_objective;
    identity_ = {on_one_line(options.checkpoint_key), std::string(name_of(search.goal())),
                 has_bound ? std::to_string(*options.initial_bound) : "",
                 is_in_place ? "in place" : "by value"};
}

std::unique_ptr<Task> Checkpointer::start() {
    std::unique_ptr<Task> root = search_.start();
    identity_.tree = fingerprint_of_tree(search_, *root);
    try {
        const std::optional<Checkpoint> stored = read_checkpoint(options_.checkpoint);
        if (!stored) return root;
        require_same_search(stored->identity, identity_);
        earlier_ = *stored;
        return restore();
    } catch (const BadCheckpoint& reason) {
        throw BadRequest("cannot resume from the checkpoint " + options_.checkpoint + ": " +
                         reason.what() +
                         ". The file is unchanged. Name another file, or remove this one to "
                         "start again");
    }
}

std::unique_ptr<Task> Checkpointer::restore() {
    try {
        if (!earlier_.best.empty()) wire_->accept_solutions(earlier_.best);
        if (search_.objective() != earlier_.objective) {
            throw BadCheckpoint(
                "it was saved for another tree: its best solution now has a different objective");
        }
        std::unique_ptr<Task> work = wire_->unpack(earlier_.work);
        replay_paths(search_, *work);
        return work;
    } catch (const NotReplayable& error) {
        throw BadCheckpoint(std::string("its paths do not fit this tree (") + error.what() + ")");
    }
}

void Checkpointer::save(const TaskQueue& queue, const Result& counts, Clock::duration time) {
    // An error has cancelled work that no later search may skip.
    if (queue.termination().error) return;
    Checkpoint now{
        identity_, earlier_.nodes + counts.nodes,
        add_solutions(earlier_.solutions, counts.solutions),
        earlier_.milliseconds + std::chrono::duration_cast<std::chrono::milliseconds>(time).count(),
        search_.objective()};
    if (now.objective) now.best = wire_->pack_solution();
    for (const Task* task : queue.waiting()) now.work += wire_->pack(*task);
    if (Task* const hit = queue.termination().hit.get()) {
        // It lies right of all other work, and the next search enters it again.
        hit->publish();
        now.work += wire_->pack_solution();
        --now.nodes;
    }
    finish();
    // Where no thread can be started, the write is made when it is waited for.
    writing_ = std::async(
        [file = options_.checkpoint, now] { return replace_file(file, format_checkpoint(now)); });
    if (writing_.wait_for(std::chrono::seconds(0)) == std::future_status::deferred) finish();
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
