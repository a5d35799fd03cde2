#include <coppice/parallel/core/slots.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <new>

namespace coppice::detail {
namespace {

constexpr std::size_t wide_window = 64;
constexpr std::size_t short_window = 8;
constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

// A large block from calloc is not touched until it is used.
Slots::Slots(std::size_t count, std::size_t key_words)
    : count_(count),
      key_words_(key_words),
      window_(std::clamp<std::size_t>(count / 4, 1, wide_window)),
      starts_(count - window() + 1),
      filter_words_(count / 32 + 1),
      memory_(std::calloc(count * bytes_of_one(key_words) + 2 * cache_line, 1), std::free) {
    if (!memory_) throw std::bad_alloc();
    void* start = memory_.get();
    std::size_t bytes = count * bytes_of_one(key_words) + 2 * cache_line;
    words_ = static_cast<Word*>(std::align(cache_line, 1, start, bytes));
    filter_ = words_ + count * (words_before_key + key_words);
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        madvise(start, bytes / huge_page * huge_page, MADV_HUGEPAGE);
    }
}

void Slots::narrow_window() { window_ = std::min(window(), short_window); }

std::size_t Slots::copy_to(Slots& other, std::size_t first, std::size_t end) const {
    std::size_t copied = 0;
    std::array<std::uint64_t, most_key_words> words{};
    for (std::size_t number = first; number < end; ++number) {
        const Word* const slot = words_ + number * (words_before_key + key_words_);
        const std::uint64_t header = slot->load(std::memory_order_acquire);
        if (header == 0) continue;
        for (std::size_t i = 0; i < key_words_; ++i) {
            words[i] = slot[words_before_key + i].load(std::memory_order_relaxed);
        }
        const HashedKey<> key({words.data(), key_words_});
        const std::optional<Count> value = value_in(slot, header, key);
        if (value && other.store(key, *value, header & work_bits)) ++copied;
    }
    return copied;
}

}  // namespace coppice::detail
