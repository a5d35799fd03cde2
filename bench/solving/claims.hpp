// What the judge is told of a kernel and its searches.
#pragma once

#include <coppice/bench/solving/solve.hpp>
#include <coppice/results/verdict/judge.hpp>

namespace coppice::bench {

using results::Claim, results::Evidence, results::Promises;

// `family` is null for an instance from a file.
Promises promises_of(const Kernel& kernel, const Family* family);

// With all of the strategy's rules and options, each at its default unless it is `given`.
Method with_strategy(Method method, const Strategy& strategy, const Settings& given = {});

// On `sequential`, with every rule off.
Method plainest_method(const Strategy& strategy);

}  // namespace coppice::bench
