// The exact-cover kernel: its text format, its verifier and its strategies.
#include <coppice/base/text.hpp>
#include <coppice/kernels/built_in.hpp>
#include <coppice/kernels/ladder.hpp>
#include <coppice/kernels/text/reader.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

namespace coppice::exact_cover {
namespace {

using Positions = std::unordered_map<std::string, int>;

bool is_dlx_comment(std::string_view word) {
    return word.starts_with('|') || word.starts_with("//");
}

// A name may start with '#', so Coppice's own comments need it as a word.
bool is_comment(std::string_view word) { return is_dlx_comment(word) || word == "#"; }

// In Knuth's format '#' is a name, so a first line that has just the words of all the others could
// be either the items or a comment.
void refuse_an_item_named_hash(detail::Reader reader) {
    const auto place = reader.place();
    if (!reader.accept("#")) return;
    std::unordered_map<std::string, bool> is_used{{"#", true}, {"|", true}};
    while (reader.peek() != '\n') is_used.emplace(reader.word(), false);
    for (reader.wrap(); !reader.at_end(); reader.wrap()) {
        const auto item = is_used.find(reader.word());
        if (item == is_used.end()) return;
        item->second = true;
    }
    if (std::ranges::any_of(is_used, [](const auto& item) { return !item.second; })) return;
    reader.fail(place,
                "this line could be a comment, or the items with '#' as one of them; start a "
                "comment with '|', or rename that item");
}

bool has_multiplicity(std::string_view name) {
    const std::size_t bar = name.find_first_not_of("0123456789:");
    return bar > 0 && bar < name.size() - 1 && name[bar] == '|';
}

Positions read_items(detail::Reader& reader, Instance& into) {
    if (reader.at_end()) reader.expected("a line of items");
    Positions positions;
    bool is_secondary = false;
    while (reader.peek() != '\n') {
        const auto place = reader.place();
        std::string name = reader.word();
        if (name == "|") {
            if (is_secondary) reader.fail(place, "expected '|' once, found it again");
            is_secondary = true;
            continue;
        }
        if (name == "#")
            reader.fail(place, "expected a name, found '#'; give a comment its own line");
        if (has_multiplicity(name)) {
            reader.fail(place, fmt::format("found {}, but multiplicities are not supported: each "
                                           "item is covered once",
                                           quote(name)));
        }
        if (name.find_first_of("|:") != std::string::npos) {
            reader.fail(place,
                        fmt::format("expected a name without '|' or ':', found {}; put spaces "
                                    "around the '|' before the secondary items",
                                    quote(name)));
        }
        if (!positions.emplace(name, std::ssize(into.items)).second) {
            reader.fail(place, fmt::format("expected each item once, found {} again", quote(name)));
        }
        into.items.push_back(std::move(name));
        if (!is_secondary) ++into.primary;
    }
    return positions;
}

std::vector<Instance> read(std::string_view text, const std::string& source) {
    refuse_an_item_named_hash({text, source, is_dlx_comment});
    detail::Reader reader(text, source, is_comment);
    Instance cover;
    const Positions positions = read_items(reader, cover);
    std::vector<std::size_t> last_option(cover.items.size());  // of each item, from 1
    for (reader.wrap(); !reader.at_end(); reader.wrap()) {
        std::vector<int>& option = cover.options.emplace_back();
        while (reader.peek() != '\n') {
            const auto place = reader.place();
            const std::string name = reader.word();
            const auto item = positions.find(name);
            if (item == positions.end()) {
                reader.fail(
                    place,
                    fmt::format(
                        "expected an item of the first line, found {}{}", quote(name),
                        name.find(':') == std::string::npos ? "" : "; colours are not supported"));
            }
            if (std::exchange(last_option[item->second], cover.options.size()) ==
                cover.options.size()) {
                reader.fail(place,
                            fmt::format("expected each item once in an option, found {} again",
                                        quote(name)));
            }
            option.push_back(item->second);
        }
    }
    if (cover.options.empty()) reader.expected("a line with an option");
    return {cover};
}

// The harness takes any line that starts with '#' for a comment. No written name may start one.
std::vector<std::string> written_names(const Instance& cover) {
    std::vector<std::string> names = cover.items;
    if (std::ranges::any_of(names, detail::Reader::starts_with_hash) ||
        std::ranges::any_of(names, is_dlx_comment)) {
        for (std::string& name : names) name = fmt::format("_{}", name);
    }
    return names;
}

std::string write(const Instance& cover) {
    const std::vector<std::string> names = written_names(cover);
    std::vector<std::string> words = names;
    if (cover.primary < std::ssize(words)) words.insert(words.begin() + cover.primary, "|");
    std::string text = fmt::format("{}\n", fmt::join(words, " "));
    for (const std::vector<int>& option : cover.options) {
        words.clear();
        for (const int item : option) words.push_back(names[item]);
        text += fmt::format("{}\n", fmt::join(words, " "));
    }
    return text;
}

detail::Fault verify(const Instance& cover, Goal /*goal*/, const Solution& chosen) {
    std::vector<int> uses(cover.items.size());
    for (const int position : chosen) {
        if (position < 0 || position >= std::ssize(cover.options)) {
            return fmt::format("there is no option {}", position);
        }
        const std::vector<int>& option = cover.options[position];
        if (std::ranges::none_of(option, [&](int item) { return item < cover.primary; })) {
            return fmt::format("option {} has no primary item", position);
        }
        for (const int item : option) {
            if (++uses[item] > 1)
                return fmt::format("{} is covered twice", quote(cover.items[item]));
        }
    }
    for (int item = 0; item < cover.primary; ++item) {
        if (uses[item] == 0) return fmt::format("{} is not covered", quote(cover.items[item]));
    }
    return std::nullopt;
}

}  // namespace

Puzzle<Instance> add_puzzle(Registry& registry) {
    auto puzzle = registry.add<Instance>(
        "exact-cover", "Choose options that cover each item exactly once", Goal::count);
    COPPICE_ADD_STRATEGY(puzzle, add_first_item);
    COPPICE_ADD_STRATEGY(puzzle, add_fewest_options);
    COPPICE_ADD_STRATEGY(puzzle, add_merging);
    COPPICE_ADD_STRATEGY(puzzle, add_discrepancy);
    COPPICE_ADD_STRATEGY(puzzle, add_restarts);
    return puzzle.default_strategy("merging").format(read, write).verifier(verify);
}

}  // namespace coppice::exact_cover
