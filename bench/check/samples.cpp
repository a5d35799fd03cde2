#include <coppice/base/error.hpp>
#include <coppice/base/glob.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/check/samples.hpp>

#include <algorithm>
#include <set>

namespace coppice::bench {
namespace {

constexpr int default_instances = 8;

using SizesOf = std::vector<Settings> (*)(const Family&);

std::vector<Settings> small_sizes(const Family& family) { return family.small_sizes; }

std::vector<Settings> small_sizes_and_default(const Family& family) {
    std::vector<Settings> sizes = family.small_sizes;
    sizes.emplace_back();
    return sizes;
}

// Each setting of a small size on its own, with the rest at their defaults, where that is allowed.
std::vector<Settings> sizes_near_default(const Family& family) {
    std::vector<Settings> sizes;
    for (const Settings& size : family.small_sizes) {
        for (const auto& setting : size) {
            try {
                sizes.push_back(resolve(family, {setting}));
            } catch (const std::invalid_argument&) {
                continue;
            }
        }
    }
    sizes.emplace_back();
    return sizes;
}

std::vector<Recipe> recipes_of(const Kernel& kernel, const Sampling& sampling, SizesOf sizes_of) {
    const Family& named = find_family(kernel, sampling.family);
    if (!sampling.settings.empty()) return {{&named, resolve(named, sampling.settings)}};
    std::multimap<std::size_t, Recipe> by_step;
    for (const Family& family : kernel.families) {
        if (sampling.family && &family != &named) continue;
        std::set<Settings> seen;
        for (const Settings& size : sizes_of(family)) {
            const Settings settings = resolve(family, size);
            if (seen.insert(settings).second)
                by_step.emplace(seen.size(), Recipe{&family, settings});
        }
    }
    std::vector<Recipe> recipes;
    for (auto& [step, recipe] : by_step) recipes.push_back(std::move(recipe));
    return recipes;
}

std::vector<Sample> generate_samples(const Kernel& kernel, const Sampling& sampling,
                                     SizesOf sizes_of) {
    std::vector<Sample> samples;
    std::set<std::pair<const Family*, std::string>> seen;
    for (Recipe recipe : recipes_of(kernel, sampling, sizes_of)) {
        recipe.seed = sampling.seed;
        for (int i = 0; i < sampling.instances.value_or(default_instances); ++i) {
            if (sampling.stop.stop_requested()) throw Interrupted();
            recipe.index = sampling.first_index + i;
            std::string text = without_comments(generate_text(kernel, recipe, sampling.program));
            if (seen.emplace(recipe.family, text).second) {
                samples.push_back({std::move(text), recipe});
            }
        }
    }
    return samples;
}

std::string text_of(const Kernel& kernel, const Instance& instance) {
    const std::string text = without_comments(kernel.write(instance));
    return text.ends_with('\n') ? text : text + '\n';
}

std::set<std::string> paths_matching(const std::string& pattern) {
    if (pattern == "-") return {pattern};
    const std::set<std::filesystem::path> paths = files_matching({}, pattern);
    if (paths.empty()) {
        throw UserError("--files: no file matches {}; paths start from the current folder",
                        quote(pattern));
    }
    return {paths.begin(), paths.end()};
}

std::vector<Sample> read_samples(const Kernel& kernel, const std::vector<std::string>& patterns) {
    std::set<std::string> paths;
    for (const std::string& pattern : patterns) paths.merge(paths_matching(pattern));
    std::vector<Sample> samples;
    for (const std::string& path : paths) {
        const std::string text = instance_text_in(kernel, path);
        for (const Instance& instance : read_instances(kernel, text, detail::source_of(path))) {
            samples.push_back({.text = kernel.write ? text_of(kernel, instance) : text,
                               .file = path == "-" ? "" : path});
        }
    }
    return samples;
}

std::vector<Sample> judge_tests(const Kernel& kernel, const Sampling& sampling) {
    std::vector<Sample> samples;
    std::set<std::string> seen;
    for (int round = 0; round < sampling.instances.value_or(default_instances); ++round) {
        if (sampling.stop.stop_requested()) throw Interrupted();
        Random random(sampling.seed, sampling.first_index + round);
        for (const Instance& instance : kernel.judge->tests(random)) {
            const std::string text = text_of(kernel, instance);
            if (!kernel.judge->allows(instance) || !seen.insert(text).second) continue;
            samples.push_back({.text = text, .is_extra = round > 0 && !sampling.instances});
        }
    }
    return samples;
}

bool judge_allows(const Kernel& kernel, const Sample& sample) {
    return kernel.judge && kernel.judge->allows(read_instance(kernel, sample.text, "the instance"));
}

// A family alone says nothing of sizes, so they stay the judge's if the family has any such.
std::vector<Sample> generate_for_program(const Kernel& kernel, const Sampling& sampling) {
    if (!kernel.judge || !sampling.settings.empty()) {
        return generate_samples(kernel, sampling, small_sizes_and_default);
    }
    if (!sampling.family) return judge_tests(kernel, sampling);
    std::vector<Sample> samples = generate_samples(kernel, sampling, sizes_near_default);
    std::erase_if(samples, [&](const Sample& sample) { return !judge_allows(kernel, sample); });
    return samples.empty() ? samples_of(kernel, sampling) : samples;
}

// Without a judge, a kernel that sets no text for "no solution" is assumed to always have one.
bool promises_solution(const Kernel& kernel) {
    if (kernel.judge) return kernel.judge->solvable;
    return kernel.default_goal != Goal::count && kernel.no_solution == detail::default_no_solution;
}

}  // namespace

std::vector<Sample> samples_of(const Kernel& kernel, const Sampling& sampling) {
    if (!sampling.files.empty()) return read_samples(kernel, sampling.files);
    return generate_samples(kernel, sampling, small_sizes);
}

std::vector<Sample> program_samples_of(const Kernel& kernel, const Sampling& sampling) {
    if (!sampling.files.empty()) return read_samples(kernel, sampling.files);
    if (kernel.judge && !kernel.write) {
        throw UserError("{} has a judge, but no text for its tests: give the kernel a format",
                        kernel.name);
    }
    std::vector<Sample> samples = generate_for_program(kernel, sampling);
    for (Sample& sample : samples) {
        sample.needs_solution = promises_solution(kernel) && !sampling.family;
    }
    return samples;
}

std::vector<Sample> simpler_samples(const Kernel& kernel, const Sample& sample, bool for_program) {
    if (!kernel.simpler || !kernel.write) return {};
    const bool stays_allowed = for_program && judge_allows(kernel, sample);
    std::vector<Sample> samples;
    for (const Instance& one : kernel.simpler(read_instance(kernel, sample.text, "the instance"))) {
        if (stays_allowed && !kernel.judge->allows(one)) continue;
        samples.push_back({.text = text_of(kernel, one),
                           .file = sample.file,
                           .needs_solution = sample.needs_solution});
    }
    return samples;
}

}  // namespace coppice::bench
