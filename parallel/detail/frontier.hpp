// The open nodes of a task, in depth-first order.
#pragma once

#include <coppice/parallel/detail/task.hpp>

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace coppice::detail {

template <class Entry>
class Frontier {
public:
    // The next node is at the back.
    std::vector<Entry> open;

    Entry take_next() {
        Entry next = std::move(open.back());
        open.pop_back();
        return next;
    }

    // Returns the part that is given away.
    std::vector<Entry> split(Cut cut) {
        std::vector<Entry> kept;
        std::vector<Entry> given;
        if (cut == Cut::all_but_next) {
            kept.push_back(take_next());
            given = std::move(open);
        } else {
            const std::size_t size = open.size();
            for (std::size_t i = 0; i < size; ++i) {
                const bool give = cut == Cut::far_half ? i < size / 2 : (size - i) % 2 == 0;
                (give ? given : kept).push_back(std::move(open[i]));
            }
        }
        open = std::move(kept);
        return given;
    }

    // Nodes are parked in depth-first order, and all of them come before those already open.
    void park(Entry&& entry) { parked_.push_back(std::move(entry)); }
    void reopen_parked() {
        std::move(parked_.rbegin(), parked_.rend(), std::back_inserter(open));
        parked_.clear();
    }

    std::size_t parked_bytes() const { return parked_.size() * sizeof(Entry); }

    // In the order of `open`.
    std::vector<Entry> take_parked() {
        std::reverse(parked_.begin(), parked_.end());
        return std::exchange(parked_, {});
    }

private:
    std::vector<Entry> parked_;
};

}  // namespace coppice::detail
