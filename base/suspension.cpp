// Linux makes epoll_wait fail with EINTR when its thread is stopped or frozen. In a thread that
// takes no signals, that is a sure sign, where a gap in the clock could be just a busy machine.
#include <coppice/base/suspension.hpp>
#include <coppice/base/system.hpp>

#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <csignal>

namespace coppice {
namespace {

constexpr const char* cannot_watch = "cannot watch for a suspension";

bool wait_is_interrupted(int events, std::promise<void> ready) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    ready.set_value();
    epoll_event event{};
    return epoll_wait(events, &event, 1, -1) < 0 && errno == EINTR;
}

}  // namespace

SuspensionWatch::SuspensionWatch()
    : end_(or_throw(eventfd(0, EFD_CLOEXEC), cannot_watch)),
      events_(or_throw(epoll_create1(EPOLL_CLOEXEC), cannot_watch)) {
    epoll_event readable{.events = EPOLLIN};
    or_throw(epoll_ctl(events_.number(), EPOLL_CTL_ADD, end_.number(), &readable), cannot_watch);
    std::promise<void> ready;
    const std::future<void> is_ready = ready.get_future();
    interrupted_ =
        std::async(std::launch::async, wait_is_interrupted, events_.number(), std::move(ready));
    is_ready.wait();
}

SuspensionWatch::~SuspensionWatch() { eventfd_write(end_.number(), 1); }

bool SuspensionWatch::was_suspended() {
    eventfd_write(end_.number(), 1);
    return interrupted_.get();
}

}  // namespace coppice
