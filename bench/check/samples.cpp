#include <coppice/base/error.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/check/samples.hpp>

#include <algorithm>
#include <set>

namespace coppice::bench {
namespace {

using SizesOf = std::vector<Settings> (*)(const Family&);

std::vector<Settings> small_sizes(const Family& family) { return family.small_sizes; }

// Each setting of a small size on its own, with the rest at the judge's size, where that is
// allowed.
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
        for (int i = 0; i < sampling.instances; ++i) {
            if (sampling.stop.stop_requested()) throw Interrupted();
            recipe.index = sampling.first_index + i;
            std::string text = generate_text(kernel, recipe, sampling.program);
            if (seen.emplace(recipe.family, without_comments(text)).second) {
                samples.push_back({recipe, std::move(text)});
            }
        }
    }
    return samples;
}

bool is_grown(const Sample& sample) {
    return without_comments(sample.text).find('=') != std::string::npos;
}

}  // namespace

std::vector<Sample> samples_of(const Kernel& kernel, const Sampling& sampling) {
    return generate_samples(kernel, sampling, small_sizes);
}

std::vector<Sample> judge_samples_of(const Kernel& kernel, const Sampling& sampling) {
    std::vector<Sample> samples = generate_samples(kernel, sampling, sizes_near_default);
    std::erase_if(samples, is_grown);
    if (samples.empty()) return samples_of(kernel, sampling);
    std::ranges::stable_sort(
        samples, {}, [](const Sample& sample) { return without_comments(sample.text).size(); });
    return samples;
}

}  // namespace coppice::bench
