#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace coppice {
namespace detail {

// Values by name, as `--set` gives them.
using Settings = std::map<std::string, std::string>;

struct Parameter {
    enum class Kind { integer, real, choice };

    std::string name;
    std::string meaning;
    Kind kind = Kind::integer;
    std::string default_value;  // empty if it depends on other parameters, as `meaning` then says
    double least = 0;
    double most = 0;
    std::vector<std::string> choices;
};

Parameter integer_parameter(std::string name, std::string meaning, std::string default_value,
                            int least, int most);
Parameter real_parameter(std::string name, std::string meaning, std::string default_value,
                         double least, double most);
Parameter choice_parameter(std::string name, std::string meaning, std::string default_value,
                           std::vector<std::string> choices);

// For a family's `complete`: refuses an integer above a limit that other parameters set.
void require_at_most(const Settings& settings, const std::string& name, int most,
                     const std::string& reason);

}  // namespace detail

// What a generator is given. Asking for a name that its family lacks throws std::invalid_argument.
class Parameters {
public:
    explicit Parameters(detail::Settings settings) : settings_(std::move(settings)) {}

    int integer(const std::string& name) const;
    double real(const std::string& name) const;
    const std::string& text(const std::string& name) const;

private:
    detail::Settings settings_;
};

}  // namespace coppice
