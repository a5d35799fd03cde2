#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/bench/run/narrowing.hpp>
#include <coppice/kernels/options.hpp>

#include <algorithm>

namespace coppice::bench {
namespace {

struct Mismatches {
    const std::string& build;
    std::vector<std::string>& sentences;

    // The text may name the build as {0}. Several cases may have the same to say.
    void add(fmt::string_view text, const auto&... values) {
        std::string sentence = fmt::format(fmt::runtime(text), build, values...);
        if (std::ranges::count(sentences, sentence) == 0) sentences.push_back(std::move(sentence));
    }
};

void compare_options(const Strategy& ours, const Settings& theirs, Mismatches& out) {
    const Settings defaults = resolve_options(ours, {});
    for (const auto& [name, value] : defaults) {
        if (!theirs.contains(name)) {
            out.add("In the build {0}, {1} has no option {2}, so it races only against {2}={3}.",
                    ours.name, name, value);
        } else if (theirs.at(name) != value) {
            out.add(
                "In the build {0}, {1} has the default {2}={3}, but it was given the same value as "
                "this build.",
                ours.name, name, theirs.at(name));
        }
    }
    for (const auto& [name, value] : theirs) {
        if (!defaults.contains(name))
            out.add("In the build {0}, {1} also has the option {2}, which was left at {3}.",
                    ours.name, name, value);
    }
}

Rival rival_in(const Case& source, const BuildFile& build, Mismatches& out) {
    const Kernel& kernel = *source.kernel;
    Rival rival{build.name()};
    for (const OfferedStrategy& theirs : build.description().strategies) {
        if (theirs.kernel != kernel.name || std::ranges::count(theirs.goals, source.goal) == 0)
            continue;
        rival.strategies[theirs.name] = theirs.options;
        const auto ours = std::ranges::find(kernel.strategies, theirs.name, &Strategy::name);
        if (ours == kernel.strategies.end() || !ours->offers(source.goal)) {
            out.add("Left out: {1} of {2}, which the build {0} has and this one lacks.",
                    theirs.name, kernel.name);
        }
    }
    for (const std::string& name : source.strategies) {
        if (rival.strategies.contains(name)) {
            compare_options(find_strategy(kernel, name, source.goal), rival.strategies.at(name),
                            out);
        } else {
            out.add("Left out: {1} of {2}, which this build has and the build {0} lacks.", name,
                    kernel.name);
        }
    }
    return rival;
}

}  // namespace

std::vector<results::OtherBuild> narrow_to_race(Suite& suite, const BuildFiles& builds) {
    std::vector<results::OtherBuild> others;
    for (const BuildFile& build : builds) {
        others.push_back({build.name(), build.description().build});
        Mismatches mismatches{build.name(), others.back().mismatches};
        bool has_any = false;
        for (Case& source : suite.cases) {
            const Rival& rival = source.rivals.emplace_back(rival_in(source, build, mismatches));
            for (const std::string& name : source.strategies)
                has_any |= rival.strategies.contains(name);
        }
        if (has_any) continue;
        throw UserError(
            "--against: the build {} has none of the strategies to be run; its own 'list' shows "
            "what it has",
            build.name());
    }
    for (Case& source : suite.cases) {
        std::erase_if(source.strategies, [&](const std::string& name) {
            return std::ranges::none_of(
                source.rivals, [&](const Rival& rival) { return rival.strategies.contains(name); });
        });
    }
    std::erase_if(suite.cases, [](const Case& source) {
        return source.strategies.empty() && source.programs.empty();
    });
    return others;
}

void narrow_to_countable(Suite& suite) {
    for (Case& source : suite.cases) {
        if (source.strategies.empty() ||
            std::ranges::count(source.engines, Engine::sequential) == 0) {
            throw UserError(
                "--metric instructions: only strategies on the engine sequential can be counted, "
                "and "
                "the case {} has none; add one",
                quote(source.name));
        }
        source.engines = {Engine::sequential};
        source.programs.clear();
        source.sweeps = {{results::simd_setting, {"off"}}};
    }
}

}  // namespace coppice::bench
