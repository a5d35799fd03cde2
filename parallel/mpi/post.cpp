#include <coppice/parallel/mpi/post.hpp>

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

Post::Post() : owns_mpi_(!is_so(MPI_Initialized)) {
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
Post::~Post() {
    if (is_so(MPI_Finalized)) return;
    if (rank_ == 0) {
        send_to_others({Subject::goodbye});
    } else {
        send(0, {Subject::goodbye});
    }
    const std::size_t partners = rank_ == 0 ? ranks_ - 1 : 1;
    for (Backoff backoff; left_.size() < partners;) {
        if (!receive()) std::this_thread::sleep_for(backoff.next());
    }
    finish_sending();
    MPI_Comm_free(&communicator_);
    if (owns_mpi_) MPI_Finalize();
}

void Post::send(int to, Message message) {
    if (to == rank_) {
        message.sender = rank_;
        return to_self_.push_back(std::move(message));
    }
    std::string bytes = encode(message);
    if (bytes.size() > INT_MAX) {
        throw std::length_error("more than 2 GiB cannot go in one MPI message: shrink the nodes");
    }
    Parcel& parcel = under_way_.emplace_back(Parcel{std::move(bytes)});
    const auto start = message.subject == Subject::news ? MPI_Issend : MPI_Isend;
    start(parcel.bytes.data(), static_cast<int>(parcel.bytes.size()), MPI_BYTE, to, 0,
          communicator_, &parcel.request);
}

void Post::send_to_others(const Message& message) {
    for (int to = 0; to < ranks_; ++to) {
        if (to != rank_) send(to, message);
    }
}

bool Post::is_sending() {
    under_way_.remove_if([](Parcel& parcel) {
        int done = 0;
        MPI_Test(&parcel.request, &done, MPI_STATUS_IGNORE);
        return done != 0;
    });
    return !under_way_.empty();
}

void Post::finish_sending() {
    for (Backoff backoff; is_sending();) std::this_thread::sleep_for(backoff.next());
}

std::optional<Message> Post::receive() {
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
    if (message.subject != Subject::goodbye) return message;
    left_.insert(message.sender);
    return std::nullopt;
}

}  // namespace coppice::detail
