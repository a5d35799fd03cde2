#include <coppice/base/descendants.hpp>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>

namespace coppice {
namespace {

namespace fs = std::filesystem;

// Any of these files may vanish while it is read, as its thread ends.
std::set<pid_t> children_of(pid_t parent) {
    std::set<pid_t> children;
    std::error_code gone;
    for (fs::directory_iterator thread(fmt::format("/proc/{}/task", parent), gone);
         !gone && thread != fs::directory_iterator(); thread.increment(gone)) {
        std::ifstream list(thread->path() / "children");
        for (pid_t child = 0; list >> child;) children.insert(child);
    }
    return children;
}

std::uint64_t resident_pages_from(pid_t process) {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped >> resident;
    for (const pid_t child : children_of(process)) resident += resident_pages_from(child);
    return resident;
}

}  // namespace

Descendants::Descendants() : earlier_children_(children_of(getpid())) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Descendants::~Descendants() {
    // Each generation that dies hands the next one to this process.
    for (bool killed_some = true; killed_some;) {
        killed_some = false;
        for (const pid_t child : new_children()) {
            if (kill(child, SIGKILL) != 0) continue;
            killed_some = true;
            while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
        }
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

std::uint64_t Descendants::resident_bytes() const {
    std::uint64_t pages = 0;
    for (const pid_t child : new_children()) pages += resident_pages_from(child);
    return pages * sysconf(_SC_PAGESIZE);
}

std::set<pid_t> Descendants::new_children() const {
    std::set<pid_t> children = children_of(getpid());
    std::erase_if(children, [this](pid_t child) { return earlier_children_.contains(child); });
    return children;
}

}  // namespace coppice
