// The kernels and suites that a program knows. docs/library.md describes the public part.
#pragma once

#include <coppice/kernels/puzzle.hpp>

#include <concepts>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

namespace coppice {
namespace detail {

struct NamedSuite {
    std::string name;
    std::string text;
};

}  // namespace detail

class Registry {
public:
    Registry() = default;
    explicit Registry(std::vector<detail::NamedSuite> suites) : suites_(std::move(suites)) {}

    template <std::copy_constructible Instance>
    Puzzle<Instance> add(std::string name, std::string summary, Goal default_goal) {
        add_kernel(typeid(Instance), std::move(name), std::move(summary), default_goal);
        return {kernels_, kernels_.size() - 1};
    }

    // A kernel that is already there, to give it one more strategy or family.
    template <std::copy_constructible Instance>
    Puzzle<Instance> extend(std::string_view name) {
        return {kernels_, position_of(typeid(Instance), name)};
    }

    friend const std::vector<detail::Kernel>& kernels_of(const Registry& registry) {
        return registry.kernels_;
    }
    friend const std::vector<detail::NamedSuite>& suites_of(const Registry& registry) {
        return registry.suites_;
    }

private:
    void add_kernel(std::type_index instance_type, std::string name, std::string summary,
                    Goal default_goal);
    std::size_t position_of(std::type_index instance_type, std::string_view name) const;

    std::vector<detail::Kernel> kernels_;
    std::vector<detail::NamedSuite> suites_;
};

}  // namespace coppice
