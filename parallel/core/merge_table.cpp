#include <coppice/parallel/core/allowance.hpp>
#include <coppice/parallel/core/merge_table.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

constexpr std::size_t first_count = 128;
constexpr std::size_t slots_per_copy = 4096;

// Below this, finding the default cap would take longer than the search.
constexpr std::size_t always_allowed_bytes = std::size_t{4} << 20;

}  // namespace

MergeTable::MergeTable(const PruningRule& its_rule, std::size_t key_words, std::size_t most_bytes)
    : rule(its_rule), key_words_(key_words), most_bytes_(most_bytes) {
    clear();
}

void MergeTable::clear() {
    const std::size_t fitting = most_bytes_ / Slots::bytes_of_one(key_words_);
    newest_ = std::make_shared<Generation>(
        most_bytes_ == 0 ? first_count : std::clamp<std::size_t>(fitting, 1, first_count),
        key_words_);
    most_slots_ = std::max(most_slots_, newest_->count());
}

// Copying costs less than searching again, and a large array is slow to touch for the first time.
// The cap is for both arrays, since they exist together for a while.
std::size_t MergeTable::next_count(std::size_t count) const {
    const std::size_t slot = Slots::bytes_of_one(key_words_);
    const std::size_t wanted = count * (count * slot < 16 * always_allowed_bytes ? 4 : 2);
    if (most_bytes_ == 0 && (count + wanted) * slot <= always_allowed_bytes) return wanted;
    const std::size_t fitting = (most_bytes_ > 0 ? most_bytes_ : usable_memory() / 4) / slot;
    const std::size_t room = fitting - std::min(fitting, count);
    // No later array could be larger, so this one may as well take all the room.
    return room < 3 * wanted ? room : wanted;
}

void MergeTable::grow(Generation& full) noexcept {
    const std::scoped_lock lock(mutex_);
    if (full.is_outgrown || full.is_last) return;
    try {
        const std::size_t count = next_count(full.count());
        if (count > full.count()) {
            newest_ = full.next = std::make_shared<Generation>(count, key_words_);
            most_slots_ = std::max(most_slots_, count);
            full.is_outgrown = true;
            return;
        }
    } catch (const std::bad_alloc&) {
        // The system has a cap of its own.
    }
    full.narrow_window();
    full.is_last = has_reached_its_cap_ = true;
}

// Every walker that comes by helps to copy. What another stores meanwhile may be lost.
void MergeTable::catch_up(Hold& hold) noexcept {
    if (!hold) {
        const std::scoped_lock lock(mutex_);
        hold = newest_;
    }
    for (; hold->is_outgrown; hold = Hold(hold->next)) {
        Generation& old = *hold;
        for (std::size_t first = 0; (first = old.copied.fetch_add(slots_per_copy)) < old.count();) {
            old.next->used +=
                old.copy_to(*old.next, first, std::min(first + slots_per_copy, old.count()));
        }
    }
}

}  // namespace coppice::detail
