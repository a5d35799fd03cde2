// A worker's side. These read a request from standard input, and give what to print.
#pragma once

#include <coppice/bench/registry.hpp>

#include <stop_token>
#include <string>

namespace coppice::bench {

std::string serve_as_worker(const Registry& registry, const std::stop_token& stop);
std::string serve_as_rank(const Registry& registry);

}  // namespace coppice::bench
