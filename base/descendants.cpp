#include <coppice/base/descendants.hpp>
#include <coppice/base/processes.hpp>
#include <coppice/base/system.hpp>

#include <fmt/format.h>
#include <linux/kcmp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <utility>
#include <vector>

namespace coppice {
namespace {

// So sampling takes at most a twentieth of one core, however large the processes are.
constexpr int rest_per_sample_cost = 20;

// A child of vfork is left out until its exec, since it reports its parent's memory as its own.
void add_tree(pid_t process, std::vector<pid_t>& tree) {
    tree.push_back(process);
    for (const pid_t child : children_of(process)) {
        if (syscall(SYS_kcmp, process, child, KCMP_VM, 0, 0) != 0) add_tree(child, tree);
    }
}

std::uint64_t proportional_bytes_of(const std::vector<pid_t>& tree) {
    std::uint64_t bytes = 0;
    for (const pid_t process : tree) bytes += proportional_bytes(process);
    return bytes;
}

bool is_stopped(pid_t process) {
    return value_in(fmt::format("/proc/{}/status", process), "State").value_or("").starts_with('T');
}

}  // namespace

Descendants::Descendants() : earlier_children_(children_of(getpid())) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // If SIGCHLD is ignored, the kernel discards a child's status and usage.
    const struct sigaction by_default {};
    sigaction(SIGCHLD, &by_default, &earlier_action_);
}

Descendants::~Descendants() {
    end();
    sigaction(SIGCHLD, &earlier_action_, nullptr);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

void Descendants::sample() {
    if (std::chrono::steady_clock::now() < next_sample_) return;
    const std::chrono::nanoseconds before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
    std::vector<pid_t> tree;
    for (const pid_t child : new_children()) add_tree(child, tree);

    std::uint64_t& peak = usage_.sampled_bytes;
    std::uint64_t all_resident = 0;
    for (const pid_t process : tree) {
        const std::uint64_t resident = resident_bytes(process);
        all_resident += resident;
        peak = std::max(peak, resident);
        usage_.one_was_stopped = usage_.one_was_stopped || is_stopped(process);
    }
    // The proportional size is no more than this sum, so a lone process is never walked.
    if (all_resident > peak) {
        // A process that ends meanwhile has its share counted twice, so a new peak is read again.
        const std::uint64_t bytes = proportional_bytes_of(tree);
        if (bytes > peak) peak = std::max(peak, std::min(bytes, proportional_bytes_of(tree)));
    }
    next_sample_ = std::chrono::steady_clock::now() +
                   rest_per_sample_cost * (cpu_time(CLOCK_THREAD_CPUTIME_ID) - before);
}

void Descendants::end() {
    if (std::exchange(has_ended_, true)) return;
    // Each generation that dies hands the next one to this process.
    for (bool killed_some = true; killed_some;) {
        killed_some = false;
        for (const pid_t child : new_children()) {
            if (kill(child, SIGKILL) != 0) continue;
            killed_some = true;
            rusage used{};
            while (wait4(child, nullptr, 0, &used) < 0 && errno == EINTR) continue;
            usage_.cpu_seconds += cpu_seconds_of(used);
            usage_.largest_process_bytes = std::max(
                usage_.largest_process_bytes, static_cast<std::uint64_t>(used.ru_maxrss) * 1024);
        }
    }
}

std::set<pid_t> Descendants::new_children() const {
    std::set<pid_t> children = children_of(getpid());
    std::erase_if(children, [this](pid_t child) { return earlier_children_.contains(child); });
    return children;
}

}  // namespace coppice
