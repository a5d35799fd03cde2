// The values that choose among a family's instances. docs/library.md describes the public part.
#pragma once

#include <coppice/base/settings.hpp>

#include <functional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace coppice {

// What a generator is given. Asking for a name that its family lacks throws std::invalid_argument.
class Parameters {
public:
    explicit Parameters(Settings settings) : settings_(std::move(settings)) {}

    int integer(const std::string& name) const;
    double real(const std::string& name) const;
    const std::string& text(const std::string& name) const;

private:
    Settings settings_;
};

// In each kind, `default_from` replaces `default_value`. Members that may be left out have an
// initialiser, so that leaving them out draws no warning.

struct IntegerParameter {
    std::string name;
    int default_value = 0;
    int least = 0;
    int most = 0;
    std::string meaning = {};
    std::function<int(const Parameters&)> default_from = {};
};

struct RealParameter {
    std::string name;
    double default_value = 0;
    double least = 0;
    double most = 0;
    std::string meaning = {};
    std::function<double(const Parameters&)> default_from = {};
};

struct ChoiceParameter {
    std::string name;
    std::string default_value = {};
    std::vector<std::string> choices;
    std::string meaning = {};
    std::function<std::string(const Parameters&)> default_from = {};
};

using AnyParameter = std::variant<IntegerParameter, RealParameter, ChoiceParameter>;

namespace detail {

// Any of the three, or a rule, with its values as text.
struct Parameter {
    enum class Kind { integer, real, choice, rule };

    std::string name;
    std::string meaning;
    Kind kind = Kind::integer;
    std::string default_value;  // empty if there is a `default_from`
    double least = 0;
    double most = 0;
    std::vector<std::string> choices;
    std::function<std::string(const Parameters&)> default_from;

    bool is_rule() const { return kind == Kind::rule; }
};

// Throws UserError for a default that the parameter does not allow.
Parameter erase_type(const AnyParameter& parameter);

// The canonical form of a value. Throws UserError if the parameter does not allow it.
std::string canonical(const Parameter& parameter, const std::string& value);

}  // namespace detail
}  // namespace coppice
