#include <coppice/cli/arguments.hpp>

namespace coppice::cli {

std::string not_empty(const std::string& text) {
    if (text.empty()) throw std::invalid_argument("expected a value, found an empty one");
    return text;
}

Take flag(bool& into) {
    return [&into](const std::string& /*nothing*/) { into = true; };
}

Take appended(std::vector<std::string>& into) {
    return [&into](const std::string& item) { into.push_back(not_empty(item)); };
}

Take comma_separated(Take take) {
    return [take = std::move(take)](const std::string& list) {
        for (std::size_t start = 0; start <= list.size();) {
            const std::size_t end = std::min(list.find(',', start), list.size());
            take(std::string(trim(list.substr(start, end - start))));
            start = end + 1;
        }
    };
}

Argument kernel_argument(std::string& into) {
    return {"KERNEL", "", "A puzzle that 'list' shows", text(into), Argument::Count::required};
}

Argument run_argument(std::string& into) {
    return {"RUN", "", "A run's directory", text(into), Argument::Count::required};
}

Argument goal_argument(std::optional<Goal>& into) {
    return {"--goal", "GOAL", "count, first, any, best or all; default: the kernel's",
            parsed(into, parse_goal)};
}

Argument json_argument(bool& into) { return {"--json", "", "Print JSON", flag(into)}; }

Arguments generator_arguments(GeneratorOptions& into) {
    const auto number = [](const std::string& digits) { return parse_unsigned(digits); };
    const auto set = [&into](const std::string& setting) {
        into.settings.insert(new_setting(setting, into.settings));
    };
    return {
        {"--family", "NAME", "The generator; default: the kernel's first", text(into.family)},
        {"--set", "NAME=VALUE", "One of its parameters; may be repeated", set,
         Argument::Count::any},
        {"--seed", "N", "Default: 1", parsed(into.seed, number)},
        {"--index", "N", "Which of the seed's instances; default: 0", parsed(into.index, number)}};
}

Arguments input_arguments(InputOptions& into) {
    return Arguments{kernel_argument(into.kernel),
                     {"FILE", "", "Default: the generator if it has an option, else standard input",
                      text(into.file)}} +
           generator_arguments(into.generator);
}

Arguments operator+(Arguments some, const Arguments& more) {
    some.insert(some.end(), more.begin(), more.end());
    return some;
}

}  // namespace coppice::cli
