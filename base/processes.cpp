#include <coppice/base/processes.hpp>
#include <coppice/base/system.hpp>

#include <unistd.h>

#include <fstream>

namespace coppice {
namespace {

void for_each_entry(const std::filesystem::path& folder, const auto& visit) {
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(folder, gone); !gone && entry != end(entry);
         entry.increment(gone)) {
        visit(entry->path());
    }
}

}  // namespace

std::set<pid_t> children_of(pid_t parent, const std::filesystem::path& proc) {
    std::set<pid_t> children;
    const std::string name = std::to_string(parent);
    if (exists(proc / "thread-self/children")) {
        for_each_entry(proc / name / "task", [&](const std::filesystem::path& thread) {
            std::ifstream list(thread / "children");
            for (pid_t child = 0; list >> child;) children.insert(child);
        });
    } else {
        for_each_entry(proc, [&](const std::filesystem::path& process) {
            const pid_t id = std::atoi(process.filename().c_str());
            if (id > 0 && value_in(process / "status", "PPid") == name) children.insert(id);
        });
    }
    return children;
}

std::uint64_t resident_bytes(pid_t process, const std::filesystem::path& proc) {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::ifstream(proc / std::to_string(process) / "statm") >> mapped >> resident;
    return resident * sysconf(_SC_PAGESIZE);
}

std::uint64_t proportional_bytes(pid_t process, const std::filesystem::path& proc) {
    for (const char* file : {"smaps_rollup", "smaps"}) {
        std::ifstream lines(proc / std::to_string(process) / file);
        if (!lines) continue;
        std::uint64_t kibibytes = 0;
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("Pss:")) kibibytes += std::stoull(line.substr(4));
        }
        return kibibytes * 1024;
    }
    return resident_bytes(process, proc);
}

}  // namespace coppice
