// Whose fault it is. The system's refusals, such as a full disk, are std::system_error.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <concepts>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace coppice {

// A mistake that the user can fix. The message names the place, the cause and the fix.
struct UserError : std::invalid_argument {
    template <class... Values>
    explicit UserError(fmt::format_string<Values...> message, Values&&... values)
        : invalid_argument(fmt::format(message, std::forward<Values>(values)...)) {}
};

// A bug in Coppice.
struct InternalError : std::logic_error {
    using logic_error::logic_error;
};

// Neither: the user asked to stop.
struct Interrupted : std::runtime_error {
    Interrupted() : runtime_error("interrupted") {}
};

// Does the work, and puts the place in front of any mistake that it finds.
template <std::invocable Work>
decltype(auto) with_context(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const std::invalid_argument& error) {
        throw UserError("{}: {}", place, error.what());
    }
}

}  // namespace coppice
