// The puzzles that a program knows. docs/api.md describes the public part.
#pragma once

#include <coppice/generators/family.hpp>
#include <coppice/kernels/kernel.hpp>
#include <coppice/kernels/strategy.hpp>

#include <concepts>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

namespace coppice {

struct IntegerParameter {
    std::string name;
    int default_value = 0;
    int least = 0;
    int most = 0;
};

namespace detail {

struct Entry {
    std::string name;
    std::type_index instance_type;
    Kernel kernel;
    std::vector<Family> families;
};

struct NamedSuite {
    std::string name;
    std::string text;
};

// These throw std::invalid_argument for a name that is taken, or that a command line cannot spell.
struct Catalogue {
    std::vector<Entry> entries;
    std::vector<NamedSuite> suites;

    std::size_t add(std::type_index instance_type, Kernel kernel, std::vector<Family> families);
    std::size_t add(std::type_index instance_type, std::string name, std::string summary,
                    Goal goal);
    std::size_t position_of(std::type_index instance_type, std::string_view name) const;
    const Entry& find(std::string_view name) const;
};

void add_strategy(Entry& entry, Strategy strategy, const std::vector<Goal>& goals);
void add_family(Entry& entry, Family family, const std::vector<IntegerParameter>& parameters);
void set_reader(Entry& entry, std::function<Instance(const std::string&)> read);

}  // namespace detail

// Adds to one puzzle of a Registry, which must outlive it.
template <std::copy_constructible Instance>
class Puzzle {
public:
    // `P` is built from the instance before each search. The first strategy is the baseline.
    // `goals` narrows what it offers, for a tree that is sound only for some.
    template <Problem P>
    Puzzle& strategy(std::string name, std::string idea, const std::vector<Goal>& goals = {}) {
        detail::add_strategy(
            entry(), detail::make_strategy<P, Instance>(std::move(name), std::move(idea)), goals);
        return *this;
    }

    Puzzle& family(const std::string& name, const std::vector<IntegerParameter>& parameters,
                   std::function<Instance(const Parameters&, Random&)> generate) {
        detail::add_family(entry(), {.name = name, .generate = std::move(generate)}, parameters);
        return *this;
    }

    // `read` gets the text without its comment lines, and throws if that is no instance.
    Puzzle& format(std::function<Instance(const std::string&)> read,
                   std::function<std::string(const Instance&)> write) {
        detail::set_reader(entry(), std::move(read));
        entry().kernel.write = [write = std::move(write)](const detail::Instance& instance) {
            return write(unwrap(instance));
        };
        return *this;
    }

    Puzzle& verifier(std::function<bool(const Instance&, const Solution&)> accepts) {
        entry().kernel.verify = [accepts = std::move(accepts)](
                                    const detail::Instance& instance, Goal /*goal*/,
                                    const Solution& solution) -> std::optional<std::string> {
            if (accepts(unwrap(instance), solution)) return std::nullopt;
            return "it breaks the puzzle's rules";
        };
        return *this;
    }

    // What a solution is worth, worked out apart from the strategies, to hold `best` to its claim.
    Puzzle& objective(std::function<std::int64_t(const Instance&, const Solution&)> worth) {
        entry().kernel.objective = [worth = std::move(worth)](const detail::Instance& instance,
                                                              const Solution& solution) {
            return worth(unwrap(instance), solution);
        };
        return *this;
    }

private:
    friend class Registry;

    Puzzle(detail::Catalogue& catalogue, std::size_t position)
        : catalogue_(&catalogue), position_(position) {}

    detail::Entry& entry() { return catalogue_->entries[position_]; }
    static const Instance& unwrap(const detail::Instance& instance) {
        return std::any_cast<const Instance&>(instance);
    }

    detail::Catalogue* catalogue_;
    std::size_t position_;
};

class Registry {
public:
    Registry() = default;
    explicit Registry(detail::Catalogue catalogue) : catalogue_(std::move(catalogue)) {}

    template <std::copy_constructible Instance>
    Puzzle<Instance> add(std::string name, std::string summary, Goal default_goal) {
        return {catalogue_, catalogue_.add(typeid(Instance), std::move(name), std::move(summary),
                                           default_goal)};
    }

    // A puzzle that is already there, to give it one more strategy or family.
    template <std::copy_constructible Instance>
    Puzzle<Instance> extend(std::string_view name) {
        return {catalogue_, catalogue_.position_of(typeid(Instance), name)};
    }

    friend const detail::Catalogue& catalogue_of(const Registry& registry) {
        return registry.catalogue_;
    }

private:
    detail::Catalogue catalogue_;
};

}  // namespace coppice
