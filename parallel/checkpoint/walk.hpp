// Paths in a tree whose nodes are values.
//
// The walker by value keeps no path, since that would slow every node. But a depth-first walk of so
// many nodes from one node always leaves the same nodes open. So a node is named by a chain of
// short walks from the root: "walk 70,000 nodes, take the 12th open node, walk 65,000 nodes, take
// the 3rd". A replay costs a few milliseconds for each link, and no work is done twice otherwise.
#pragma once

#include <coppice/parallel/detail/extensions.hpp>

#include <mutex>

namespace coppice::detail {

class Walk;

// One of the nodes that a walk left.
struct Place {
    std::shared_ptr<Walk> walk;
    std::size_t position = 0;
};

struct WalkLog {
    std::uint64_t nodes = 0;
    std::optional<std::int64_t> incumbent;  // at its start
    std::size_t left = 0;                   // the size of its rest

    bool operator==(const WalkLog&) const = default;
};

class Walk {
public:
    // The first link of every chain, which leaves only the root.
    explicit Walk(std::unique_ptr<NodeList> root) : log_{.left = 1}, rest_(std::move(root)) {}

    // With no `rest`, the walk is replayed when that is first needed.
    Walk(Place from, const WalkLog& log, std::unique_ptr<NodeList> rest = nullptr);

    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    ~Walk();

    const Place& from() const { return from_; }
    const WalkLog& log() const { return log_; }
    std::size_t depth() const { return depth_; }  // the links before it

    // Throws NotReplayable. Any thread may call it.
    const NodeList& rest();

private:
    bool has_rest();
    void replay();

    Place from_;
    WalkLog log_;
    std::size_t depth_ = 0;
    std::mutex mutex_;
    std::unique_ptr<NodeList> rest_;
};

// As 64-bit words. An entry has: how many walks it shares with the entry before; how many follow;
// for each of those, the position of the node that it starts from, its nodes, its incumbent and how
// many nodes it leaves; and the first position, the stride and the count of the nodes meant.
// Checkpoints store this, so it must not change.
// From left to right. Packed places can be joined.
std::string pack_places(std::span<const Place> places);
std::vector<Place> unpack_places(std::string_view bytes, const std::shared_ptr<Walk>& root);

}  // namespace coppice::detail
