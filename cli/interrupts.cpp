#include <coppice/cli/context.hpp>
#include <coppice/cli/interrupts.hpp>

#include <semaphore.h>

#include <chrono>
#include <csignal>
#include <cstdlib>

namespace coppice::cli {
namespace {

using namespace std::chrono_literals;

// A signal handler can do little but post a semaphore, and can reach only a global one.
sem_t wake_up;

std::atomic<bool> was_noticed = false;

// A notice may be repeated, as SIGXCPU is each second, and that does not make it more urgent.
void take_notice(int /*number*/) {
    if (!was_noticed.exchange(true)) sem_post(&wake_up);
}

void handle_notices_with(void (*handler)(int)) {
    for (const int number : {SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU}) {
        // As nohup leaves it.
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
    }
}

void handle_interrupts_with(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
}

}  // namespace

Interrupts::Interrupts() {
    sem_init(&wake_up, 0, 0);
    was_noticed = false;
    watcher_ = std::jthread([this](const std::stop_token& finished) { watch(finished); });
    handle_interrupts_with([](int /*number*/) { sem_post(&wake_up); });
}

Interrupts::~Interrupts() {
    handle_interrupts_with(SIG_DFL);
    if (allows_slow_stop_) handle_notices_with(SIG_DFL);
    watcher_.request_stop();
    sem_post(&wake_up);
}

void Interrupts::allow_slow_stop() {
    if (!allows_slow_stop_.exchange(true)) handle_notices_with(take_notice);
}

void Interrupts::watch(const std::stop_token& finished) {
    while (sem_wait(&wake_up) != 0) continue;
    if (finished.stop_requested()) return;
    source_.request_stop();
    const auto start = std::chrono::steady_clock::now();
    while (!finished.stop_requested()) {
        // A launcher may forward a signal that this process also received, so a signal within the
        // first 700 ms does not count as a second one.
        const auto waited = std::chrono::steady_clock::now() - start;
        const bool is_urged = sem_trywait(&wake_up) == 0 && !finished.stop_requested();
        if (waited > 700ms && (!allows_slow_stop_ || is_urged || waited > 1min)) {
            std::_Exit(static_cast<int>(ExitStatus::interrupted));
        }
        std::this_thread::sleep_for(5ms);
    }
}

}  // namespace coppice::cli
