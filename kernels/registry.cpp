#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/kernels/registry.hpp>
#include <coppice/kernels/text/answer.hpp>

#include <algorithm>

namespace coppice {

void Registry::add_kernel(std::type_index instance_type, std::string name, std::string summary,
                          Goal default_goal) {
    const bool is_taken = std::ranges::count(kernels_, name, &detail::Kernel::name) > 0;
    detail::require_new_name("kernel", name, is_taken);
    detail::Kernel& kernel = kernels_.emplace_back(
        detail::Kernel{std::move(name), std::move(summary), default_goal, instance_type});
    kernel.write_solution = [](const detail::Instance& /*instance*/, const Solution& solution) {
        return detail::write_integers(solution);
    };
    kernel.read_solution = [](const detail::Instance& /*instance*/, std::string_view answer) {
        return detail::read_integers(answer);
    };
}

std::size_t Registry::position_of(std::type_index instance_type, std::string_view name) const {
    const std::size_t position = find_name("kernel", name, names_in(kernels_));
    if (kernels_[position].instance_type != instance_type) {
        throw UserError("the kernel {} has another instance type: use the one it was added with",
                        quote(name));
    }
    return position;
}

}  // namespace coppice
