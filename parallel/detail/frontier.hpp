// The open nodes of a task. This part needs only the node's type, so all goals share one copy.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <iterator>
#include <utility>
#include <vector>

namespace coppice::detail {

template <class Node>
struct OpenNode {
    Node node;
    int phase = 0;  // see ValueWalker; it bears on speed only
};

// How a node travels: its bytes, then one for its phase.
template <class Node>
std::string bytes_of(const Node& node, int phase = 0) {
    std::string bytes(reinterpret_cast<const char*>(std::addressof(node)), sizeof(Node));
    return bytes += static_cast<char>(phase);
}

template <class Node>
class Frontier : public Task {
public:
    std::size_t open_nodes() const final { return open_.size(); }

    std::unique_ptr<Task> split(Cut cut) final {
        std::vector<OpenNode<Node>> kept;
        std::vector<OpenNode<Node>> given;
        if (cut == Cut::all_but_next) {
            kept.push_back(take_next());
            given = std::move(open_);
        } else {
            const std::size_t size = open_.size();
            for (std::size_t i = 0; i < size; ++i) {
                const bool give = cut == Cut::far_half ? i < size / 2 : (size - i) % 2 == 0;
                (give ? given : kept).push_back(std::move(open_[i]));
            }
        }
        open_ = std::move(kept);
        return make_task(std::move(given));
    }

    void keep_only(std::span<const std::size_t> positions) final {
        std::vector<OpenNode<Node>> kept;
        for (const std::size_t position : positions) kept.push_back(open_[position]);
        open_ = std::move(kept);
    }

    std::string pack() const final {
        std::string bytes;
        for (std::size_t i = open_.size(); i-- > 0;)
            bytes += bytes_of(open_[i].node, open_[i].phase);
        return bytes;
    }

protected:
    explicit Frontier(std::vector<OpenNode<Node>> open) : open_(std::move(open)) {}

    virtual std::unique_ptr<Task> make_task(std::vector<OpenNode<Node>> open) const = 0;

    OpenNode<Node> take_next() {
        OpenNode<Node> next = std::move(open_.back());
        open_.pop_back();
        return next;
    }

    void drop_open_nodes() { open_.clear(); }

    // Nodes are parked in depth-first order, and all of them come before those already open.
    void park(OpenNode<Node>&& node) { parked_.push_back(std::move(node)); }
    void reopen_parked() {
        std::move(parked_.rbegin(), parked_.rend(), std::back_inserter(open_));
        parked_.clear();
    }

private:
    std::vector<OpenNode<Node>> open_;    // the next node is at the back
    std::vector<OpenNode<Node>> parked_;  // the next node is at the front
};

}  // namespace coppice::detail
