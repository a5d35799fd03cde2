// Tells the library's own refusals from what a problem throws, which may be of the same standard
// types. Callers of the public functions see only those standard types.
#pragma once

#include <concepts>
#include <exception>
#include <stdexcept>
#include <string>

namespace coppice::detail {

// The search cannot be made as it was asked for.
struct BadRequest : std::invalid_argument {
    using invalid_argument::invalid_argument;
};

// The problem is valid, but its answer overflows the type that holds it.
struct TooLarge : std::overflow_error {
    using overflow_error::overflow_error;
};

TooLarge too_many_solutions(int bits);

// A cursor's stack is full.
struct TooDeep : std::length_error {
    using length_error::length_error;
};

// A walk along a stored path did not meet the tree that the path was made in.
struct NotReplayable : std::logic_error {
    using logic_error::logic_error;
};

// A strategy has no room for this instance. Like a lack of memory, that is no fault of its own.
class NoRoom : public std::bad_alloc {
public:
    explicit NoRoom(const std::string& message) : message_(message) {}
    const char* what() const noexcept override { return message_.what(); }

private:
    std::runtime_error message_;  // a string that can be copied without throwing
};

// The message of an exception of any type.
std::string message_of(const std::exception_ptr& error);

// An exception that escaped from a user's code, and whose code that was.
class Blamed : public std::runtime_error {
public:
    Blamed(const std::string& culprit, const std::exception_ptr& cause)
        : runtime_error(culprit + " threw: " + message_of(cause)), cause_(cause) {}

    template <class Error>
    void rethrow_if_caused_by() const {
        try {
            std::rethrow_exception(cause_);
        } catch (const Error&) {
            throw;
        } catch (...) {
            return;
        }
    }

private:
    std::exception_ptr cause_;
};

// Call it in a handler. Throws Blamed, unless the exception is a refusal, a lack of memory, or has
// a culprit already.
[[noreturn]] void rethrow_blaming(const std::string& culprit);

template <std::invocable Work>
decltype(auto) blaming(const std::string& culprit, Work&& work) {
    try {
        return work();
    } catch (...) {
        rethrow_blaming(culprit);
    }
}

}  // namespace coppice::detail
