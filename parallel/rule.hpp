// A pruning test that has a name, and can be turned off. docs/library.md describes its use.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace coppice {
namespace detail {

struct RuleState {
    enum class Mode : std::uint8_t { on, off, counted };

    Mode mode = Mode::on;
    std::uint8_t number = 0;  // among its strategy's rules and options
};

class RuleDeclarer {
public:
    virtual RuleState declare(std::string_view name, std::string_view idea) = 0;

protected:
    ~RuleDeclarer() = default;
};

class RuleCounter {
public:
    virtual void count(int rule, std::uint64_t tests, std::uint64_t cuts) = 0;

protected:
    ~RuleCounter() = default;
};

// Set while the harness makes a problem, and while it counts a problem's rules. These spare every
// problem a constructor that passes the settings down to its rules.
inline thread_local RuleDeclarer* rule_declarer = nullptr;
inline thread_local RuleCounter* rule_counter = nullptr;

// The answer never changes while a problem's code runs. Saying so lets the compiler ask once for a
// whole loop.
[[gnu::const, gnu::noinline]] inline bool are_rules_counted() { return rule_counter != nullptr; }

// Takes the counting out of the code that follows, which can then be vectorised.
[[gnu::always_inline]] inline void assume_rules_are_not_counted() {
    if (are_rules_counted()) __builtin_unreachable();
}

}  // namespace detail

// Outside the harness, a rule is on.
class PruningRule {
public:
    PruningRule(std::string_view name, std::string_view idea) {
        if (detail::rule_declarer != nullptr) state_ = detail::rule_declarer->declare(name, idea);
    }

    // For work that only this rule needs, such as a table to build.
    bool is_on() const { return state_.mode != Mode::off; }

    // The test's answer. While the rule is off, it is false and the test is not made.
    template <std::predicate Test>
    [[gnu::always_inline]] bool cuts(Test&& test) const {
        if (is_simply_on()) return test();
        return is_counted() && count(state_.number, 1, test() ? 1 : 0);
    }

    // Those of the choices that the test allows. While the rule is off, all of them.
    template <std::integral Mask, std::invocable Test>
    [[gnu::always_inline]] Mask keeps(Mask choices, Test&& allowed) const {
        if (is_simply_on()) return choices & static_cast<Mask>(allowed());
        if (!is_counted()) return choices;
        const Mask kept = choices & static_cast<Mask>(allowed());
        using Bits = std::make_unsigned_t<Mask>;
        count(state_.number, std::popcount(static_cast<Bits>(choices)),
              std::popcount(static_cast<Bits>(choices ^ kept)));
        return kept;
    }

private:
    using Mode = detail::RuleState::Mode;

    // [[likely]] means only 9 in 10, which leaves the counting a claim on the search's registers.
    [[gnu::always_inline]] bool is_simply_on() const {
        return __builtin_expect_with_probability(state_.mode == Mode::on, true, 0.9999);
    }
    bool is_counted() const { return detail::are_rules_counted() && is_on(); }

    // Returns whether anything was cut.
    [[gnu::noinline]] static bool count(int rule, int tests, int cuts) {
        detail::rule_counter->count(rule, tests, cuts);
        return cuts > 0;
    }

    detail::RuleState state_;
};

}  // namespace coppice
