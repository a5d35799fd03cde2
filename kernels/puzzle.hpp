// What the built-in puzzles share in filling in a Kernel.
#pragma once

#include <coppice/kernels/kernel.hpp>

#include <utility>

namespace coppice::detail {

// The rule that a solution breaks, if any.
using Fault = std::optional<std::string>;

// Lets a function of a puzzle's own instance type take the type-erased one.
template <class Out, class I, class... Rest>
std::function<Out(const Instance&, Rest...)> erased(Out (*function)(const I&, Rest...)) {
    return [function](const Instance& instance, Rest... rest) {
        return function(std::any_cast<const I&>(instance), rest...);
    };
}

// For a format that holds one instance.
template <class I>
auto read_one(I (*read)(std::string_view, const std::string&)) {
    return [read](std::string_view text, const std::string& source) {
        return std::vector<Instance>{read(text, source)};
    };
}

}  // namespace coppice::detail
