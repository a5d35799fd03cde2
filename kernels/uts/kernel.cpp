// The Unbalanced Tree Search benchmark as a kernel. It has no verifier: nothing short of walking
// the tree shows that a leaf belongs to it.
#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/answer.hpp>
#include <coppice/kernels/uts/settings.hpp>
#include <coppice/kernels/uts/tree.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace coppice::uts {
namespace {

using detail::Reader;

template <class Enum>
void read_choice(const Reader& reader, const std::string& name,
                 const std::vector<std::string>& choices, Enum& choice) {
    if (!reader.has(name)) return;
    choice = reader.setting(name, [&](std::string_view value) {
        return static_cast<Enum>(find_name(name, lower_case(value), choices));
    });
}

double real_setting(const Reader& reader, const std::string& name, double most, double otherwise) {
    if (!reader.has(name)) return otherwise;
    return reader.setting(name,
                          [most](std::string_view value) { return parse_real(value, 0, most); });
}

Instance read_rules(const Reader& reader) {
    Instance tree;
    read_choice(reader, "kind", kind_names(), tree.kind);
    read_choice(reader, "shape", shape_names(), tree.shape);
    tree.b0 = real_setting(reader, "b0", max_branching, tree.b0);
    tree.depth = reader.setting("depth", least_depth(tree.shape), max_depth, tree.depth);
    tree.q = real_setting(reader, "q", 1, tree.q);
    tree.m = reader.setting("m", 0, max_branching, tree.m);
    tree.fraction = real_setting(reader, "fraction", 1, tree.fraction);
    tree.root = reader.setting("root", 0, max_root, tree.root);
    return tree;
}

Instance read_sample(std::string_view name) {
    const std::vector<std::string> names = sample_names();
    const auto known = std::ranges::find(names, lower_case(name), lower_case);
    return sample_tree(known == names.end() ? name : *known);
}

std::vector<Instance> read(std::string_view text, const std::string& source) {
    const std::vector<std::string> names = {"tree", "kind", "shape",    "b0",  "depth",
                                            "q",    "m",    "fraction", "root"};
    Reader reader(text, source);
    if (reader.at_end()) reader.require("tree", "T1");
    reader.read_settings(names);
    if (!reader.at_end()) reader.expected("a line such as 'tree = T1' or 'kind = binomial'");
    if (!reader.has("tree")) return {read_rules(reader)};
    for (const std::string& name : names) {
        if (name != "tree" && reader.has(name)) {
            reader.fail_setting(name, "expected either 'tree' or a tree's rules, found both");
        }
    }
    return {reader.setting("tree", read_sample)};
}

std::string write(const Instance& tree) {
    for (const std::string& name : sample_names()) {
        if (sample_tree(name) == tree) return fmt::format("tree = {}\n", name);
    }
    return fmt::format(
        "kind = {}\nshape = {}\nb0 = {}\ndepth = {}\nq = {}\nm = {}\nfraction = {}\nroot = {}\n",
        kind_names()[static_cast<int>(tree.kind)], shape_names()[static_cast<int>(tree.shape)],
        tree.b0, tree.depth, tree.q, tree.m, tree.fraction, tree.root);
}

std::string write_solution(const Instance& /*tree*/, const Solution& leaf) {
    return fmt::format("{} {:02x}", leaf.at(0), fmt::join(leaf.begin() + 1, leaf.end(), ""));
}

std::optional<Solution> read_solution(const Instance& /*tree*/, std::string_view answer) {
    Reader reader(answer, "answer");
    if (detail::says_no_solution(reader)) return std::nullopt;
    const auto hex_digit = [&reader] {
        constexpr std::string_view digits = "0123456789ABCDEF";
        return static_cast<int>(digits.find(reader.symbol("a hexadecimal digit", digits)));
    };
    Solution leaf = {static_cast<int>(reader.integer("the leaf's depth", 0, max_root))};
    while (leaf.size() <= sizeof(State)) {
        const int high = hex_digit();
        leaf.push_back(16 * high + hex_digit());
    }
    reader.finish("the leaf's state");
    return leaf;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "uts", "Count the leaves of an Unbalanced Tree Search tree", Goal::count);
    COPPICE_ADD_STRATEGY(puzzle, add_hash);
    puzzle.default_strategy("hash").same_first();
    return puzzle.format(read, write).answer_format(read_solution, write_solution);
}

}  // namespace coppice::uts
