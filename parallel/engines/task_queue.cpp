#include <coppice/parallel/engines/task_queue.hpp>

#include <algorithm>
#include <utility>

namespace coppice::detail {

HeldTask TaskQueue::open(std::unique_ptr<Task> root) {
    HeldTask held{std::move(root)};
    if (ordered_) held.slot = slots_.emplace(slots_.end());
    return held;
}

HeldTask TaskQueue::split(HeldTask& held, Cut cut) {
    HeldTask right{held.task->split(cut), {}, held.holder};
    if (ordered_) {
        const std::scoped_lock lock(mutex_);
        right.slot = slots_.emplace(std::next(held.slot));
        right.slot->cancelled = is_cancelled(held);
    }
    return right;
}

HeldTask TaskQueue::open_left_of(const HeldTask& held, std::unique_ptr<Task> task) {
    HeldTask left{std::move(task), {}, held.holder};
    if (ordered_) {
        const std::scoped_lock lock(mutex_);
        left.slot = slots_.emplace(held.slot);
        left.slot->cancelled = is_cancelled(held);
    }
    return left;
}

void TaskQueue::retire(HeldTask held) {
    if (!ordered_) return;
    const std::scoped_lock lock(mutex_);
    slots_.erase(held.slot);
}

void TaskQueue::put_back(HeldTask held) {
    const std::scoped_lock lock(mutex_);
    if (is_cancelled(held)) {
        if (ordered_) slots_.erase(held.slot);
        return;
    }
    Slot& slot = ordered_ ? *held.slot : slots_.emplace_back();
    slot.task = std::move(held.task);
    slot.holder = held.holder;
}

std::optional<HeldTask> TaskQueue::take_leftmost(bool may_be_ahead) {
    const std::scoped_lock lock(mutex_);
    const auto slot = std::find_if(slots_.begin(), slots_.end(),
                                   [](const Slot& each) { return each.task != nullptr; });
    if (slot == slots_.end() || (!may_be_ahead && slot != slots_.begin())) return std::nullopt;
    HeldTask held{std::move(slot->task), {}, slot->holder};
    if (ordered_) {
        held.slot = slot;
    } else {
        slots_.erase(slot);
    }
    return held;
}

bool TaskQueue::is_ahead(const HeldTask& held) {
    const std::scoped_lock lock(mutex_);
    return ordered_ && held.slot != slots_.begin();
}

bool TaskQueue::settle(HeldTask& held, Walked walked) {
    if (walked.has_ended()) end(held, {std::move(walked.hit), std::move(walked.error)});
    if (held.task->extent().has_work && !is_cancelled(held)) return true;
    retire(std::move(held));
    return false;
}

void TaskQueue::end(const HeldTask& held, Termination termination) {
    const std::scoped_lock lock(mutex_);
    if (is_cancelled(held)) return;
    termination_ = std::move(termination);
    if (!ordered_) ended_ = true;
    cancel_from(ordered_ ? std::next(held.slot) : slots_.begin());
}

void TaskQueue::fail(std::exception_ptr error) {
    const std::scoped_lock lock(mutex_);
    termination_ = {nullptr, std::move(error)};
    ended_ = true;
    cancel_from(slots_.begin());
}

// Whatever follows a cancelled slot was cancelled with it.
void TaskQueue::cancel_from(std::list<Slot>::iterator slot) {
    while (slot != slots_.end() && !slot->cancelled.exchange(true)) {
        slot = slot->task ? slots_.erase(slot) : std::next(slot);
    }
}

std::vector<const Task*> TaskQueue::waiting() const {
    std::vector<const Task*> tasks;
    for (const Slot& slot : slots_) {
        if (slot.task && !ended_) tasks.push_back(slot.task.get());
    }
    return tasks;
}

void TaskQueue::conclude(Search& search, Status halt, Totals& totals) {
    if (has_waiting()) {
        totals.status = halt;
    } else if (termination_.error) {
        std::rethrow_exception(termination_.error);
    } else if (termination_.hit) {
        search.findings.solution = std::move(termination_.hit);
    }
    if (search.findings.solution) totals.solutions = 1;
}

}  // namespace coppice::detail
