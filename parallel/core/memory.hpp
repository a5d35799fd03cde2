// The test for a problem that remembers. Whatever enters a node twice must pass it first.
#pragma once

#include <coppice/parallel/core/search.hpp>

#include <chrono>

namespace coppice::detail {

// A hash of the task's first nodes: their depths, what the solutions among them are worth, and how
// many children are left over at each level. Checkpoints store this, so it must not change.
struct Signature {
    std::uint64_t hash = 0;
    std::uint64_t nodes = 0;      // that were peeked at
    std::uint64_t left_over = 0;  // that were met after those, up to a few thousand
};

// Takes the signature twice, and gives nothing if the two differ. The first walk ends at `nodes`,
// or once it has taken `time`. The problem may then be spoilt, so its search must not go on.
std::optional<Signature> signature_of(const Search& search, const Task& task, std::uint64_t nodes,
                                      std::optional<std::chrono::nanoseconds> time = std::nullopt);

// The message for that case. `purpose` is what needs the nodes again, such as "a checkpoint".
std::string memory_forbids(const std::string& purpose);

// A brief test from the root, which throws BadRequest.
void require_no_memory(Search& search, const std::string& purpose);

// A weaker test of a few nodes, which lets the order of children depend on history.
bool shrinks_when_walked(Search& search);

}  // namespace coppice::detail
