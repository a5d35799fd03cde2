// What a search knows of the states that it has seen. It starts small, so that a small search stays
// quick, and moves to a larger array whenever it is 3/4 full, until it reaches its cap.
#pragma once

#include <coppice/parallel/core/slots.hpp>
#include <coppice/parallel/rule.hpp>

#include <mutex>

namespace coppice::detail {

// One of the arrays that a table goes through.
struct Generation : Slots {
    using Slots::Slots;

    std::atomic<bool> is_outgrown = false;
    std::atomic<bool> is_last = false;
    std::shared_ptr<Generation> next;  // once it is outgrown

    alignas(128) std::atomic<std::size_t> used = 0;  // roughly
    std::atomic<std::size_t> copied = 0;             // slots that someone has begun to copy
};

class MergeTable {
public:
    // A walker's hold on the newest that it knows. An array is freed once nobody holds it.
    using Hold = std::shared_ptr<Generation>;

    // With `most_bytes` 0, it takes up to a quarter of the memory that the process may have.
    MergeTable(const PruningRule& its_rule, std::size_t key_words, std::size_t most_bytes);

    const PruningRule rule;

    template <std::size_t Words>
    std::optional<Count> find(Hold& hold, const HashedKey<Words>& key) {
        return newest(hold).find(key);
    }

    template <std::size_t Words>
    void store(Hold& hold, const HashedKey<Words>& key, Count value, std::uint64_t nodes) {
        Generation& slots = newest(hold);
        if (!slots.store(key, value, std::bit_width(nodes))) return;
        // Threads would fight over the count, so a large array counts only a sample of its keys.
        const std::size_t sample = slots.count() < 16'384 ? 1 : 64;
        if ((key.hash & (sample - 1)) != 0) return;
        if (4 * (slots.used += sample) <= 3 * slots.count() || slots.is_last) return;
        grow(slots);
        catch_up(hold);
    }

    // Another for each walker, and 0 for the first.
    std::uint64_t next_seed() { return seeds_++ * 0x9e3779b97f4a7c15; }

    // For when no task is running.
    void clear();
    std::size_t bytes() const { return most_slots_ * Slots::bytes_of_one(key_words_); }
    bool has_reached_its_cap() const { return has_reached_its_cap_; }

private:
    Generation& newest(Hold& hold) {
        if (!hold || hold->is_outgrown.load(std::memory_order_acquire)) [[unlikely]] {
            catch_up(hold);
        }
        return *hold;
    }
    void catch_up(Hold& hold) noexcept;
    void grow(Generation& full) noexcept;
    std::size_t next_count(std::size_t count) const;

    const std::size_t key_words_;
    const std::size_t most_bytes_;
    std::mutex mutex_;
    Hold newest_;
    std::size_t most_slots_ = 0;
    bool has_reached_its_cap_ = false;
    std::atomic<std::uint64_t> seeds_ = 0;
};

}  // namespace coppice::detail
