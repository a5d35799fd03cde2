// Stored runs hold these, so they are the same on every machine and in every release. They guard
// against accidents, not against forgery.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace coppice {

std::uint64_t fingerprint(std::string_view bytes);

// Its top 48 bits, in hexadecimal.
std::string short_fingerprint(std::string_view bytes);

}  // namespace coppice
