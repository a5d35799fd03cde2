#include <coppice/base/text.hpp>
#include <coppice/bench/run/other_instances.hpp>

#include <climits>
#include <ctime>

namespace coppice::bench {
namespace {

constexpr std::size_t most_others = 256;
constexpr std::size_t few_others = 16;
constexpr int most_failures = 3;
constexpr std::size_t most_pooled_bytes = 32 << 20;

// No suite has an instance with an index this high.
constexpr std::uint64_t first_unused_index = std::uint64_t{1} << 62;

std::size_t identity_of(const std::string& text) {
    return std::hash<std::string>()(without_comments(text));
}

bool draws_at_random(const Recipe& recipe) {
    Random used(recipe.seed, recipe.index);
    Random unused = used;
    recipe.family->generate(Parameters(recipe.settings), used);
    return used.between(0, INT_MAX) != unused.between(0, INT_MAX);
}

// Without a format, the text is the recipe. Its seed must not make equal instances look different.
std::string text_of(const Kernel& kernel, Recipe recipe) {
    if (!kernel.write && !draws_at_random(recipe)) recipe.seed = recipe.index = 0;
    const std::string text = generate_text(kernel, recipe, "");
    return text.substr(text.find('\n') + 1);
}

// Different instances of one kernel, within limits on their number, size and cost.
class Pool {
public:
    explicit Pool(const Kernel& kernel) : kernel_(kernel) {}

    std::vector<OtherInstances::Other> others;

    bool has_few() const { return others.size() < few_others; }
    void exclude(const Recipe& recipe) {
        identities_.insert(identity_of(text_of(kernel_, recipe)));
    }

    bool add(const std::string& text) {
        if (!has_room() || bytes_ + text.size() > OtherInstances::usual_bytes) return false;
        const auto [identity, is_new] = identities_.insert(identity_of(text));
        if (!is_new) return false;
        bytes_ += text.size();
        others.push_back({text, *identity});
        return true;
    }

    // Takes from each recipe in turn, until it has given nothing new a few times in a row.
    void draw_from(std::vector<Recipe> recipes) {
        constexpr int most_misses = 6;
        std::vector<int> misses(recipes.size());
        const std::clock_t deadline = std::clock() + CLOCKS_PER_SEC / 10;
        for (std::uint64_t index = first_unused_index;
             std::ranges::count(misses, most_misses) < std::ssize(misses); ++index) {
            for (std::size_t i = 0; i < recipes.size(); ++i) {
                if (!has_room() || std::clock() > deadline) return;
                if (misses[i] == most_misses) continue;
                recipes[i].index = index;
                misses[i] = add(recipes[i]) ? 0 : misses[i] + 1;
            }
        }
    }

private:
    bool has_room() const { return others.size() < most_others; }

    bool add(const Recipe& recipe) try {
        return add(text_of(kernel_, recipe));
    } catch (const std::exception&) {
        return false;
    }

    const Kernel& kernel_;
    std::set<std::size_t> identities_;
    std::size_t bytes_ = 0;
};

// Only if the family allows those values.
void add_recipe(std::vector<Recipe>& recipes, const Family& family, const Settings& settings) try {
    recipes.push_back({&family, resolve(family, settings)});
} catch (const std::exception&) {
    return;
}

// With one of its whole numbers a little higher or lower.
std::vector<Recipe> neighbours_of(const Recipe& recipe) {
    std::vector<Recipe> neighbours;
    for (const int step : {-1, 1, -2, 2, -3, 3}) {
        for (const detail::Parameter& parameter : recipe.family->parameters) {
            if (parameter.kind != detail::Parameter::Kind::integer) continue;
            Settings settings = recipe.settings;
            settings[parameter.name] = std::to_string(std::stoll(settings[parameter.name]) + step);
            add_recipe(neighbours, *recipe.family, settings);
        }
    }
    return neighbours;
}

std::vector<OtherInstances::Other> others_at(const Case& source, std::size_t ordinal) {
    Pool pool(*source.kernel);
    for (const FileInstance& file : source.files) pool.add(file.text);
    std::vector<Recipe> usual;
    for (const Family& family : source.kernel->families) add_recipe(usual, family, {});
    std::vector<Recipe> near;
    if (source.family != nullptr) {
        if (!source.kernel->write) pool.exclude(source.recipe(ordinal));
        pool.draw_from({source.recipe(ordinal)});
        near = neighbours_of(source.recipe(ordinal));
    }
    if (pool.has_few()) pool.draw_from(near);
    if (pool.has_few()) pool.draw_from(usual);
    if (pool.has_few() && !usual.empty()) pool.draw_from(neighbours_of(usual.front()));
    return std::move(pool.others);
}

}  // namespace

OtherInstances::Point OtherInstances::point_of(const PlannedInstance& planned) const {
    const Case& source = plan_.case_of(planned);
    return {planned.case_index, source.family ? planned.ordinal / source.instances : 0};
}

const std::vector<OtherInstances::Other>& OtherInstances::pool_for(const PlannedInstance& planned) {
    const Point point = point_of(planned);
    if (pools_.contains(point)) return pools_[point];
    if (pooled_bytes_ > most_pooled_bytes) {
        pools_.clear();
        pooled_bytes_ = 0;
    }
    const auto& pool = pools_[point] = others_at(plan_.case_of(planned), planned.ordinal);
    for (const Other& other : pool) pooled_bytes_ += other.text.size();
    return pool;
}

std::vector<std::string> OtherInstances::choose(const PlannedInstance& planned,
                                                const std::string& text, const Method& method,
                                                std::size_t most_bytes) {
    const auto failures = failures_.find({point_of(planned), method});
    if (failures != failures_.end() && failures->second >= most_failures) return {};
    const std::size_t own = identity_of(text);
    std::vector<std::string> chosen;
    for (const auto& [other, identity] : pool_for(planned)) {
        if (identity == own || harmful_.contains(identity)) continue;
        if (other.size() > most_bytes) break;
        most_bytes -= other.size();
        chosen.push_back(other);
    }
    return chosen;
}

void OtherInstances::withdraw(const PlannedInstance& planned, const Method& method,
                              const std::string& other) {
    harmful_.insert(identity_of(other));
    ++failures_[{point_of(planned), method}];
}

void OtherInstances::withdraw_all(const PlannedInstance& planned, const Method& method) {
    failures_[{point_of(planned), method}] = most_failures;
}

}  // namespace coppice::bench
