// Instances as text, and the recipes that make them. A mistake in a text throws UserError.
#pragma once

#include <coppice/kernels/kernel.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

struct Recipe {
    const Family* family = nullptr;
    Settings settings;  // resolved
    std::uint64_t seed = 1;
    std::uint64_t index = 0;
};

// The named family, or the kernel's first.
const Family& find_family(const Kernel& kernel, const std::optional<std::string>& name);

// "--family planted --set n=4 --seed 1 --index 0"
std::string options_for(const Recipe& recipe);

// The instance's file, under a comment with the command that makes it again. For a kernel with no
// text format, the file is the recipe itself.
std::string generate_text(const Kernel& kernel, const Recipe& recipe, std::string_view program);

// For messages. The file "-" is standard input.
std::string source_of(const std::string& file);

// What a user's file holds, as text for `read_instances`.
std::string instance_text_in(const Kernel& kernel, const std::string& file);

std::vector<Instance> read_instances(const Kernel& kernel, std::string_view text,
                                     const std::string& source);

// For text that Coppice wrote, which holds one instance.
Instance read_instance(const Kernel& kernel, std::string_view text, const std::string& source);

// Whether a recipe's file uses this name for itself, so that no parameter can.
bool is_recipe_word(std::string_view name);

}  // namespace coppice::detail
