// A worker's side. These read a request from standard input, and reply through channel.hpp.
#pragma once

#include <coppice/bench/registry.hpp>
#include <coppice/results/model/run.hpp>

#include <functional>
#include <stop_token>

namespace coppice::bench {

// It takes a while to describe a build, so that is done only on request.
using DescribeBuild = std::function<results::Build()>;

void serve_as_worker(const Registry& registry, const DescribeBuild& build,
                     const std::stop_token& stop);
void serve_as_rank(const Registry& registry);

}  // namespace coppice::bench
