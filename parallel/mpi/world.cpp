#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/engines/search_run.hpp>
#include <coppice/parallel/mpi/coordinator.hpp>
#include <coppice/parallel/mpi/rank_worker.hpp>
#include <coppice/parallel/mpi/world.hpp>
#include <coppice/parallel/traits.hpp>

#include <stdexcept>
#include <thread>

namespace coppice {
namespace detail {
namespace {

[[noreturn]] void throw_out_of_step() {
    throw std::runtime_error(
        "rank 0 is out of step with this rank: all must search and broadcast in the same order");
}

Message serve_until_verdict(Channel& channel, Search& search, RankWorker& worker,
                            Coordinator* coordinator) {
    for (Backoff backoff;;) {
        std::optional<Message> message = channel.receive();
        if (message) {
            switch (message->kind) {
                case MessageKind::loan: worker.begin(std::move(*message)); break;
                case MessageKind::recall: worker.recall(); break;
                case MessageKind::report: coordinator->read_report(*message); break;
                case MessageKind::verdict: return std::move(*message);
                case MessageKind::news:
                    if (!coordinator && search.passes) search.passes->enter(message->stage);
                    coordinator ? coordinator->read_news(*message)
                                : accept_news(search, message->solutions);
                    break;
                default: throw_out_of_step();
            }
        }
        if (!coordinator && channel.has_left(0)) throw left_early(0);
        const bool worker_acted = worker.poll();
        if (coordinator) coordinator->poll();
        if (message || worker_acted || channel.has_own_message()) {
            backoff.reset();
        } else {
            worker.sleep(backoff.next());
        }
    }
}

Message take_part(Channel& channel, Search& search, const Options& options, Observer* observer) {
    Message joined{MessageKind::report};
    std::unique_ptr<Task> root;
    try {
        if (search.passes && channel.rank() == 0) search.passes->start();
        root = observer != nullptr ? observer->start(search) : search.root();
        // Each rank would have a table of its own, and count what another has counted.
        const bool counts = traits_of(search.goal()).walks_whole_tree && channel.ranks() > 1;
        const bool needs_test = counts || sharing_needs_a_fixed_tree(search, options.engine);
        // A checkpoint has made its own.
        if (needs_test && channel.rank() == 0 && options.checkpoint.empty()) {
            require_no_memory(search, "sharing this search");
        }
    } catch (...) {
        joined.error = std::current_exception();
    }
    channel.send(0, std::move(joined));

    RankWorker worker(channel, search, options);
    std::optional<Coordinator> coordinator;
    if (channel.rank() == 0)
        coordinator.emplace(channel, search, options, observer, std::move(root));
    return serve_until_verdict(channel, search, worker, coordinator ? &*coordinator : nullptr);
}

}  // namespace
}  // namespace detail

MpiWorld::MpiWorld() : channel_(std::make_unique<detail::Channel>()) {}
MpiWorld::~MpiWorld() = default;

int MpiWorld::rank() const { return channel_->rank(); }
int MpiWorld::ranks() const { return channel_->ranks(); }

std::string MpiWorld::broadcast(std::string bytes) {
    if (rank() == 0) {
        detail::Message message{detail::MessageKind::broadcast};
        message.nodes = bytes;
        channel_->send_to_others(message);
        channel_->finish_sending();
        return bytes;
    }
    for (detail::Backoff backoff; !channel_->has_left(0);) {
        if (std::optional<detail::Message> message = channel_->receive()) {
            if (message->kind != detail::MessageKind::broadcast) detail::throw_out_of_step();
            return std::move(message->nodes);
        }
        std::this_thread::sleep_for(backoff.next());
    }
    throw detail::left_early(0);
}

detail::Totals MpiWorld::run(detail::Search& search, const Options& options,
                             detail::Observer* observer) {
    const detail::Message verdict = detail::take_part(*channel_, search, options, observer);
    channel_->finish_sending();
    if (verdict.error) std::rethrow_exception(verdict.error);
    if (rank() != 0 && !verdict.solutions.empty()) {
        // Forgets this rank's own solution, which may tie with rank 0's.
        search.findings.restart(search.code_to_beat());
        if (search.passes) search.passes->enter(verdict.stage);
        if (auto hit = search.accept(verdict.solutions)) search.findings.solution = std::move(hit);
    }
    return verdict.result;
}

}  // namespace coppice
