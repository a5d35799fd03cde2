#include <coppice/parallel/mpi/channel.hpp>

#include <climits>
#include <stdexcept>
#include <thread>

namespace coppice::detail {
namespace {

bool is_so(int (*question)(int*)) {
    int answer = 0;
    question(&answer);
    return answer != 0;
}

}  // namespace

Channel::Channel() : owns_mpi_(!is_so(MPI_Initialized)) {
    if (is_so(MPI_Finalized)) {
        throw std::invalid_argument(
            "MPI has been finalised, and cannot start twice: keep one MpiWorld for all searches");
    }
    int provided = 0;
    if (owns_mpi_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    // A communicator of our own keeps the host's messages and error handler apart from ours.
    MPI_Comm_dup(MPI_COMM_WORLD, &communicator_);
    MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(communicator_, &rank_);
    MPI_Comm_size(communicator_, &ranks_);
}

// Each side reads on up to the other's goodbye, so no message is left to block MPI_Finalize.
Channel::~Channel() {
    if (is_so(MPI_Finalized)) return;
    if (rank_ == 0) {
        send_to_others({MessageKind::goodbye});
    } else {
        send(0, {MessageKind::goodbye});
    }
    const std::size_t partners = rank_ == 0 ? ranks_ - 1 : 1;
    for (Backoff backoff; left_.size() < partners;) {
        if (!receive()) std::this_thread::sleep_for(backoff.next());
    }
    finish_sending();
    MPI_Comm_free(&communicator_);
    if (owns_mpi_) MPI_Finalize();
}

void Channel::send(int to, Message message) {
    if (to == rank_) {
        message.sender = rank_;
        return to_self_.push_back(std::move(message));
    }
    std::string bytes = encode(message);
    if (bytes.size() > INT_MAX) {
        throw std::length_error("more than 2 GiB cannot go in one MPI message: shrink the nodes");
    }
    PendingSend& pending = pending_.emplace_back(PendingSend{std::move(bytes)});
    const auto start = message.kind == MessageKind::news ? MPI_Issend : MPI_Isend;
    start(pending.bytes.data(), static_cast<int>(pending.bytes.size()), MPI_BYTE, to, 0,
          communicator_, &pending.request);
}

void Channel::send_to_others(const Message& message) {
    for (int to = 0; to < ranks_; ++to) {
        if (to != rank_) send(to, message);
    }
}

bool Channel::is_sending() {
    pending_.remove_if([](PendingSend& pending) {
        int done = 0;
        MPI_Test(&pending.request, &done, MPI_STATUS_IGNORE);
        return done != 0;
    });
    return !pending_.empty();
}

void Channel::finish_sending() {
    for (Backoff backoff; is_sending();) std::this_thread::sleep_for(backoff.next());
}

std::optional<Message> Channel::receive() {
    if (!to_self_.empty()) {
        Message message = std::move(to_self_.front());
        to_self_.pop_front();
        return message;
    }
    is_sending();
    // A probe that finds nothing may fetch a message, which only the next one then sees.
    int arrived = 0;
    MPI_Status status;
    for (int probes = 0; probes < 2 && !arrived; ++probes) {
        MPI_Iprobe(MPI_ANY_SOURCE, 0, communicator_, &arrived, &status);
    }
    if (!arrived) return std::nullopt;

    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string bytes(size, '\0');
    MPI_Recv(bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, communicator_, MPI_STATUS_IGNORE);
    Message message = decode(bytes, status.MPI_SOURCE);
    if (message.kind != MessageKind::goodbye) return message;
    left_.insert(message.sender);
    return std::nullopt;
}

}  // namespace coppice::detail
