#pragma once

#include <coppice/bench/registry.hpp>

#include <vector>

namespace coppice::bench {

// The files of bench/suites/, which the program carries inside it.
std::vector<detail::NamedSuite> built_in_suites();

}  // namespace coppice::bench
