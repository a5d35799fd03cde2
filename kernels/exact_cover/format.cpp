#include <coppice/base/text.hpp>
#include <coppice/kernels/exact_cover/format.hpp>
#include <coppice/kernels/text/reader.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace coppice::exact_cover {
namespace {

using Positions = std::unordered_map<std::string, int>;

bool is_dlx_comment(std::string_view word) {
    return word.starts_with('|') || word.starts_with("//");
}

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
        if (name.starts_with('|')) {
            if (std::exchange(is_secondary, true))
                reader.fail(place, "expected '|' once, found it again");
            if (name.erase(0, 1).empty()) continue;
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

class OptionReader {
public:
    OptionReader(detail::Reader& reader, Instance& cover, Positions items)
        : reader_(reader),
          cover_(cover),
          items_(std::move(items)),
          last_option_(cover.items.size()) {}

    void read_line() {
        cover_.options.emplace_back();
        cover_.colours.emplace_back();
        while (reader_.peek() != '\n') read_item();
    }

private:
    void read_item() {
        const auto place = reader_.place();
        const std::string word = reader_.word();
        const std::string name = word.substr(0, word.find(':'));
        const auto item = items_.find(name);
        if (item == items_.end()) {
            reader_.fail(place,
                         fmt::format("expected an item of the first line, found {}", quote(name)));
        }
        if (std::exchange(last_option_[item->second], cover_.options.size()) ==
            cover_.options.size()) {
            reader_.fail(place, fmt::format("expected each item once in an option, found {} again",
                                            quote(name)));
        }
        if (name != word && item->second < cover_.primary) {
            reader_.fail(place,
                         fmt::format("found {}, but only a secondary item can have a colour; "
                                     "list that item after a '|' on the first line",
                                     quote(word)));
        }
        if (word.size() == name.size() + 1) {
            reader_.fail(place, fmt::format("expected a colour after {}", quote(word)));
        }
        cover_.options.back().push_back(item->second);
        cover_.colours.back().push_back(name == word ? 0
                                                     : colour_named(word.substr(name.size() + 1)));
    }

    int colour_named(const std::string& name) {
        const auto [colour, is_new] = colours_.emplace(name, colours_.size() + 1);
        if (is_new) cover_.colour_names.push_back(name);
        return colour->second;
    }

    detail::Reader& reader_;
    Instance& cover_;
    const Positions items_;
    Positions colours_;
    std::vector<std::size_t> last_option_;  // of each item, from 1
};

// The harness takes any line that starts with '#' for a comment. No written name may start one.
std::vector<std::string> written_names(const Instance& cover) {
    std::vector<std::string> names = cover.items;
    if (std::ranges::any_of(names, detail::Reader::starts_with_hash) ||
        std::ranges::any_of(names, is_dlx_comment)) {
        for (std::string& name : names) name = fmt::format("_{}", name);
    }
    return names;
}

}  // namespace

// A name may start with '#', so Coppice's own comments need it as a word.
bool is_comment(std::string_view first_word) {
    return is_dlx_comment(first_word) || first_word == "#";
}

std::vector<Instance> read(std::string_view text, const std::string& source) {
    refuse_an_item_named_hash({text, source, is_dlx_comment});
    detail::Reader reader(text, source, is_comment);
    std::vector<Instance> one(1);
    Instance& cover = one.front();
    OptionReader options(reader, cover, read_items(reader, cover));
    for (reader.wrap(); !reader.at_end(); reader.wrap()) options.read_line();
    if (cover.colour_names.empty()) cover.colours = {};
    return one;
}

std::string write(const Instance& cover) {
    const std::vector<std::string> names = written_names(cover);
    std::vector<std::string> words = names;
    if (cover.primary < std::ssize(words)) words.insert(words.begin() + cover.primary, "|");
    std::string text = fmt::format("{}\n", fmt::join(words, " "));
    for (std::size_t option = 0; option < cover.options.size(); ++option) {
        words.clear();
        for (const int item : cover.options[option]) {
            const int colour = cover.colour_of(option, words.size());
            words.push_back(colour == 0 ? names[item]
                                        : names[item] + ':' + cover.colour_names[colour - 1]);
        }
        text += fmt::format("{}\n", fmt::join(words, " "));
    }
    return text;
}

}  // namespace coppice::exact_cover
