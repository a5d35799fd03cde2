// Paths are packed as 64-bit words, which a checkpoint stores as numbers.
#pragma once

#include <coppice/parallel/errors.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace coppice::detail {

inline void put_word(std::string& bytes, std::uint64_t word) {
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

inline void put_optional(std::string& bytes, std::optional<std::int64_t> value) {
    put_word(bytes, value.has_value() ? 1 : 0);
    put_word(bytes, value.value_or(0));
}

inline void require_well_formed(bool holds) {
    if (!holds) throw NotReplayable("a stored path is malformed");
}

// These remove what they read from the bytes.
inline std::uint64_t take_word(std::string_view& bytes) {
    std::uint64_t word = 0;
    require_well_formed(bytes.size() >= sizeof word);
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&word), sizeof word));
    return word;
}

inline std::optional<std::int64_t> take_optional(std::string_view& bytes) {
    const bool has_value = take_word(bytes) != 0;
    const auto value = static_cast<std::int64_t>(take_word(bytes));
    return has_value ? std::optional(value) : std::nullopt;
}

// Of a list that follows, each of whose items is at least a word long.
inline std::size_t take_length(std::string_view& bytes) {
    const std::uint64_t length = take_word(bytes);
    require_well_formed(length <= bytes.size() / sizeof length);
    return length;
}

}  // namespace coppice::detail
