#pragma once

#include <coppice/parallel/detail/extensions.hpp>

namespace coppice::detail {

// The nodes of all the parts, in their order.
std::unique_ptr<Sampler> join_samplers(std::vector<std::unique_ptr<Sampler>> parts);

}  // namespace coppice::detail
