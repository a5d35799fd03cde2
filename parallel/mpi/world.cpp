#include <coppice/parallel/mpi/borrower.hpp>
#include <coppice/parallel/mpi/lender.hpp>
#include <coppice/parallel/mpi/world.hpp>

#include <stdexcept>
#include <thread>

namespace coppice {
namespace detail {
namespace {

[[noreturn]] void throw_out_of_step() {
    throw std::runtime_error(
        "rank 0 is out of step with this rank: all must search and broadcast in the same order");
}

Message serve_until_verdict(Post& post, Wire& wire, Borrower& borrower, Lender* lender) {
    for (Backoff backoff;;) {
        std::optional<Message> message = post.receive();
        if (message) {
            switch (message->subject) {
                case Subject::loan: borrower.begin(std::move(*message)); break;
                case Subject::recall: borrower.recall(); break;
                case Subject::report: lender->read_report(*message); break;
                case Subject::verdict: return std::move(*message);
                case Subject::news:
                    lender ? lender->read_news(*message)
                           : wire.accept_solutions(message->solutions);
                    break;
                default: throw_out_of_step();
            }
        }
        if (!lender && post.has_left(0)) throw left_early(0);
        const bool borrower_acted = borrower.poll();
        if (lender) lender->poll();
        if (message || borrower_acted || post.has_own_mail()) {
            backoff.reset();
        } else {
            borrower.sleep(backoff.next());
        }
    }
}

Message take_part(Post& post, Search& search, const Options& options, Observer* observer) {
    Message joined{Subject::report};
    std::unique_ptr<Task> root;
    try {
        root = search.start();
    } catch (...) {
        joined.error = std::current_exception();
    }
    post.send(0, std::move(joined));

    Wire& wire = *search.wire();
    Borrower borrower(post, search, wire, options);
    std::optional<Lender> lender;
    if (post.rank() == 0) lender.emplace(post, search, wire, options, observer, std::move(root));
    return serve_until_verdict(post, wire, borrower, lender ? &*lender : nullptr);
}

}  // namespace
}  // namespace detail

MpiWorld::MpiWorld() : post_(std::make_unique<detail::Post>()) {}
MpiWorld::~MpiWorld() = default;

int MpiWorld::rank() const { return post_->rank(); }
int MpiWorld::ranks() const { return post_->ranks(); }

std::string MpiWorld::broadcast(std::string bytes) {
    if (rank() == 0) {
        post_->send_to_others({.subject = detail::Subject::broadcast, .nodes = bytes});
        post_->finish_sending();
        return bytes;
    }
    for (detail::Backoff backoff; !post_->has_left(0);) {
        if (std::optional<detail::Message> message = post_->receive()) {
            if (message->subject != detail::Subject::broadcast) detail::throw_out_of_step();
            return std::move(message->nodes);
        }
        std::this_thread::sleep_for(backoff.next());
    }
    throw detail::left_early(0);
}

Result MpiWorld::run(detail::Search& search, const Options& options, detail::Observer* observer) {
    const detail::Message verdict = detail::take_part(*post_, search, options, observer);
    post_->finish_sending();
    if (verdict.error) std::rethrow_exception(verdict.error);
    if (rank() != 0 && !verdict.solutions.empty()) {
        // Forgets this rank's own solution, which may tie with rank 0's.
        search.start();
        search.wire()->accept_solutions(verdict.solutions);
    }
    return verdict.result;
}

}  // namespace coppice
