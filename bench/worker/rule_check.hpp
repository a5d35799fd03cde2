// Whether a strategy's rules can be turned off without changing its answer, and if not, which.
#pragma once

#include <coppice/bench/worker/agreement.hpp>

#include <functional>

namespace coppice::bench {

// Gives nothing for a search that has no answer to judge.
using AnswerOf = std::function<std::optional<Statement>(const Strategy& variant)>;

// The search with every rule off is believed.
std::optional<std::string> fault_in_rules(const Strategy& strategy, const AnswerOf& answer_of,
                                          const Premises& premises);

}  // namespace coppice::bench
