// Instances as text, and the recipes that make them.
#pragma once

#include <coppice/bench/registry.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::bench {

using namespace detail;

struct Recipe {
    const Family* family = nullptr;
    Settings settings;  // resolved
    std::uint64_t seed = 1;
    std::uint64_t index = 0;
};

// The named family, or the puzzle's first.
const Family& find_family(const Entry& entry, const std::optional<std::string>& name);

// "--family planted --set n=4 --seed 1 --index 0"
std::string options_for(const Recipe& recipe);

// The instance's file, under a comment with the command that makes it again. For a puzzle with no
// text format, the file is the recipe itself.
std::string generate_text(const Entry& entry, const Recipe& recipe, std::string_view program);

std::vector<Instance> read_instances(const Entry& entry, std::string_view text,
                                     const std::string& source);

// For text that Coppice wrote, which holds one instance.
Instance read_instance(const Entry& entry, std::string_view text, const std::string& source);

// Whether a recipe's file uses this name for itself, so that no parameter can.
bool is_recipe_word(std::string_view name);

std::string without_comments(std::string_view text);
std::string_view trim(std::string_view text);

// Quoted for a POSIX shell, where it needs to be.
std::string shell_word(std::string_view word);
std::string shell_line(const std::vector<std::string>& words);

}  // namespace coppice::bench
