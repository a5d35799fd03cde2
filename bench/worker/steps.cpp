#include <coppice/bench/worker/steps.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace coppice::bench {
namespace {

// The file's whole content. Both ends are the same build.
struct StoredStep {
    bool hung = false;
    std::size_t subject = 0;
    std::array<char, 512> what{};
};

int step_descriptor = -1;  // a signal handler can reach nothing else

void give_up_on_step(int /*signal*/) {
    const bool hung = true;
    [[maybe_unused]] const auto written =
        pwrite(step_descriptor, &hung, sizeof hung, offsetof(StoredStep, hung));
    _exit(1);
}

[[noreturn]] void throw_no_step_file() {
    throw std::system_error(errno, std::generic_category(), "the file of a worker's steps");
}

}  // namespace

StepFile::StepFile() : descriptor_(memfd_create("coppice-steps", MFD_CLOEXEC)) {
    if (descriptor_ < 0) throw_no_step_file();
}

StepFile::~StepFile() { close(descriptor_); }

std::string StepFile::path() const { return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_); }

Step StepFile::last_step() const {
    StoredStep step;
    if (pread(descriptor_, &step, sizeof step, 0) < 0) throw_no_step_file();
    return {step.subject, step.what.data(), step.hung};
}

StepWriter::StepWriter(const std::string& path, std::chrono::nanoseconds patience)
    : patience_seconds_(std::chrono::ceil<std::chrono::seconds>(patience).count()) {
    step_descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (step_descriptor < 0) throw_no_step_file();
    std::signal(SIGALRM, give_up_on_step);
    // The caller of `check` may have blocked it, and that is inherited.
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarms, nullptr);
}

StepWriter::~StepWriter() {
    alarm(0);
    close(step_descriptor);
}

void StepWriter::begin(std::size_t subject, std::string_view what) const {
    alarm(patience_seconds_);
    StoredStep step{.subject = subject};
    what.copy(step.what.data(), step.what.size() - 1);
    if (pwrite(step_descriptor, &step, sizeof step, 0) < 0) throw_no_step_file();
}

}  // namespace coppice::bench
