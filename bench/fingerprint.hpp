#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace coppice::bench {

// The same on every machine and in every release: stored runs hold these. It guards against
// accidents, not against forgery.
std::uint64_t fingerprint(std::string_view bytes);

// Its top 48 bits, in hexadecimal.
std::string short_fingerprint(std::string_view bytes);

}  // namespace coppice::bench
