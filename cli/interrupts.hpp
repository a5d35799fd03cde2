#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace coppice::cli {

// While it lives, Ctrl-C and SIGTERM become a stop request. If the command does not end soon after
// (it may be inside a generator or a user's `expand`), the process exits. That is safe, because no
// file that Coppice writes needs a clean shutdown.
class Interrupts {
public:
    Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;
    ~Interrupts();

    std::stop_token token() const { return source_.get_token(); }

    // For a command that saves its work when it is stopped. The signals with which a scheduler or a
    // terminal gives notice then stop it too. A second Ctrl-C or SIGTERM still ends it at once.
    void allow_slow_stop();

private:
    void watch(const std::stop_token& finished);

    std::stop_source source_;
    std::atomic<bool> allows_slow_stop_ = false;
    std::jthread watcher_;
};

}  // namespace coppice::cli
