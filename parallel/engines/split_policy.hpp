// When and how a worker shares its task: in `steal`, in its model `predict`, and between ranks.
#pragma once

#include <coppice/parallel/engines/pace.hpp>
#include <coppice/parallel/engines/task_queue.hpp>

#include <vector>

namespace coppice::detail {

class SplitPolicy {
public:
    SplitPolicy(TaskQueue& queue, const Tuning& tuning)
        : queue_(queue), slices_per_turn_(tuning.slices_per_turn) {}

    // Work to the right of the first solution is wasted. So ordered work is done in turns that each
    // end in a split, and the workers crowd onto the leftmost pieces.
    bool takes_turns() const { return queue_.is_ordered(); }

    // Asked after each slice, with the number of slices since the worker took the task.
    bool wants_split(int slices, bool someone_is_idle) const {
        return someone_is_idle || (takes_turns() && slices >= slices_per_turn_);
    }

    Cut cut() const { return takes_turns() ? Cut::far_half : Cut::every_other; }

    // Splits the task, as far as it can, into a piece for its worker and one for each of the
    // `takers`, and puts them all in the queue. Returns the number of splits.
    int divide(HeldTask held, int takers = 1) const {
        const int wanted = std::max(takers, takes_turns() ? 1 : 0);
        int splits = 0;
        std::vector<HeldTask> pieces;  // the largest come first
        pieces.reserve(2 * wanted + 1);
        pieces.push_back(std::move(held));
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            HeldTask piece = std::move(pieces[i]);
            if (splits < wanted && piece.task->extent().can_split) {
                ++splits;
                pieces.push_back(queue_.split(piece, cut()));
                pieces.push_back(std::move(piece));
            } else {
                queue_.put_back(std::move(piece));
            }
        }
        return splits;
    }

private:
    TaskQueue& queue_;
    int slices_per_turn_;
};

}  // namespace coppice::detail
