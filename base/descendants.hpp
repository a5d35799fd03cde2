#pragma once

#include <sys/types.h>

#include <cstdint>
#include <set>

namespace coppice {

// Every process started below this one while the object lives. Orphans, even those that left their
// process group, are adopted by this process, so none can get away.
class Descendants {
public:
    Descendants();
    Descendants(const Descendants&) = delete;
    Descendants& operator=(const Descendants&) = delete;

    // Kills and reaps them all.
    ~Descendants();

    std::uint64_t resident_bytes() const;

private:
    std::set<pid_t> new_children() const;

    std::set<pid_t> earlier_children_;
};

}  // namespace coppice
