// One flat array of keys and their values, which many threads read and write without waiting.
//
// A key lies within a short window of the slot that its hash names. Each slot is a sequence lock:
// a reader that finds its header changed has missed, and a writer that finds it taken gives up.
// Either only loses a little merging.
//
// A large array is far from the processor, and most keys that are looked up are new. So a filter of
// a few bits for each slot, which stays in the cache, turns most of those away.
#pragma once

#include <coppice/parallel/core/numbers.hpp>

#include <atomic>
#include <bit>
#include <cstdlib>
#include <memory>
#include <span>

namespace coppice::detail {

inline constexpr std::size_t most_key_words = 8;

template <std::size_t Words = std::dynamic_extent>
struct HashedKey {
    explicit HashedKey(std::span<const std::uint64_t, Words> its_words) : words(its_words) {
        for (const std::uint64_t word : words) hash = folded(hash ^ word);
        hash = folded(hash);
    }

    std::span<const std::uint64_t, Words> words;
    std::uint64_t hash = 0x243f6a8885a308d3;

private:
    static std::uint64_t folded(std::uint64_t word) {
        const Count product = Count{word} * 0x9e3779b97f4a7c15;
        return static_cast<std::uint64_t>(product ^ product >> 64);
    }
};

class Slots {
public:
    static constexpr std::size_t bytes_of_one(std::size_t key_words) {
        return (words_before_key + key_words) * sizeof(Word) + 1;
    }

    // Throws std::bad_alloc.
    Slots(std::size_t count, std::size_t key_words);

    std::size_t count() const { return count_; }

    // An array that will never be outgrown fills up, and then every miss reads a whole window.
    void narrow_window();

    template <std::size_t Words>
    std::optional<Count> find(const HashedKey<Words>& key) const {
        const Word* slot = first_slot(key);
        __builtin_prefetch(slot);  // for this look-up, or else for the store that will follow
        if ((filter_for(key).load(std::memory_order_relaxed) & bits_of(key)) != bits_of(key))
            return {};
        for (std::size_t left = window(); left > 0; --left, slot += stride(key)) {
            const std::uint64_t header = slot->load(std::memory_order_acquire);
            if (header == 0) break;
            if (const std::optional<Count> value = value_in(slot, header, key)) return value;
        }
        return std::nullopt;
    }

    // A key that is there keeps the higher value. In a full window, a new one replaces the entry
    // that saves the least `work`, the logarithm of a number of nodes. Returns whether it took an
    // empty slot.
    template <std::size_t Words>
    bool store(const HashedKey<Words>& key, Count value, std::uint64_t work) {
        Word* slot = first_slot(key);
        Word* chosen = nullptr;
        std::uint64_t old = work_bits;
        for (std::size_t left = window(); left > 0; --left, slot += stride(key)) {
            const std::uint64_t header = slot->load(std::memory_order_acquire);
            const std::optional<Count> known = value_in(slot, header, key);
            if (header == 0 || known || (header & work_bits) < (old & work_bits)) {
                chosen = slot;
                old = header;
            }
            if (known) {
                value = std::max(value, *known);
                work = std::max(work, header & work_bits);
            }
            if (header == 0 || known) break;
        }
        if (chosen == nullptr || (old & lock_bit) != 0 ||
            !chosen->compare_exchange_strong(old, old | lock_bit, std::memory_order_acquire)) {
            return false;
        }
        const auto write = [&](std::uint64_t word, std::size_t i) {
            chosen[i].store(word, std::memory_order_release);
        };
        write(static_cast<std::uint64_t>(value), 1);
        write(static_cast<std::uint64_t>(value >> 64), 2);
        for (std::size_t i = 0; i < key.words.size(); ++i)
            write(key.words[i], words_before_key + i);
        write((old | (one_version - 1)) + 1 + (key.hash & tag_bits) + std::min(work, work_bits - 1),
              0);
        Word& filter = filter_for(key);
        filter.store(filter.load(std::memory_order_relaxed) | bits_of(key),
                     std::memory_order_relaxed);
        return old == 0;
    }

    // Stores the entries of some slots in another array, and returns how many there were.
    std::size_t copy_to(Slots& other, std::size_t first, std::size_t end) const;

private:
    using Word = std::atomic<std::uint64_t>;

    // A slot is a header, the two halves of the value, and the key. An empty one's header is 0.
    static constexpr std::size_t words_before_key = 3;
    static constexpr std::uint64_t work_bits = 63;
    static constexpr std::uint64_t lock_bit = 64;
    static constexpr std::uint64_t tag_bits = 0xffffff80;  // of the hash
    static constexpr std::uint64_t one_version = std::uint64_t{1} << 32;

    std::size_t window() const { return window_.load(std::memory_order_relaxed); }
    static std::size_t stride(const auto& key) { return words_before_key + key.words.size(); }

    // By the hash's high bits, so that a larger array has its keys in the same order.
    Word* first_slot(const auto& key) const {
        return words_ + static_cast<std::size_t>(Count{key.hash} * starts_ >> 64) * stride(key);
    }

    Word& filter_for(const auto& key) const {
        return filter_[static_cast<std::size_t>(Count{key.hash} * filter_words_ >> 64)];
    }
    static std::uint64_t bits_of(const auto& key) {
        return std::uint64_t{1} << (key.hash >> 8 & 63) | std::uint64_t{1} << (key.hash >> 14 & 63);
    }

    static std::optional<Count> value_in(const Word* slot, std::uint64_t header, const auto& key) {
        if (header == 0 || (header & (tag_bits | lock_bit)) != (key.hash & tag_bits)) return {};
        const auto read = [slot](std::size_t i) { return slot[i].load(std::memory_order_acquire); };
        std::uint64_t difference = 0;
        for (std::size_t i = 0; i < key.words.size(); ++i) {
            difference |= read(words_before_key + i) ^ key.words[i];
        }
        const Count value = Count{read(2)} << 64 | read(1);
        return difference == 0 && read(0) == header ? std::optional(value) : std::nullopt;
    }

    const std::size_t count_;
    const std::size_t key_words_;
    std::atomic<std::size_t> window_;
    const std::size_t starts_;  // the slots at which a window may start
    const std::size_t filter_words_;
    const std::unique_ptr<void, decltype(&std::free)> memory_;
    Word* words_;
    Word* filter_;
};

}  // namespace coppice::detail
