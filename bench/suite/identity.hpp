// The names by which stored runs know instances and suites. They are the same on every machine and
// in every release, so nothing here is made from text meant for people, and none of it may change.
#pragma once

#include <coppice/bench/suite/case.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace coppice::bench {

// It guards against accidents, not against forgery.
std::uint64_t fingerprint(std::string_view bytes);

// Its top 48 bits, in hexadecimal.
std::string short_fingerprint(std::string_view bytes);

// Follows from what the instance is.
std::string instance_name(const Case& source, std::size_t ordinal);

// Of all that decides the suite's measurements. Comments and layout are not in it.
std::string suite_fingerprint(const Suite& suite);

}  // namespace coppice::bench
