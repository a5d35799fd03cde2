// The one reader under every kernel's format. It accepts the Unicode spaces and dashes that editors
// and web pages introduce. An error gives its position, what was expected and what was found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

// Every error is a UserError that starts with "source:line:column".
class Reader {
public:
    using Place = std::size_t;
    using IsComment = bool (*)(std::string_view first_word);

    static bool starts_with_hash(std::string_view word) { return word.starts_with('#'); }

    // Where they separate, commas, semicolons and double quotes count as spaces.
    enum class Commas { are_text, separate };

    // The text must be decoded, and must outlive the reader, which starts on its first item.
    Reader(std::string_view text, std::string source, IsComment is_comment = starts_with_hash,
           Commas commas = Commas::are_text);

    // Takes the `name = value` lines at the top, each of which must have one of these names.
    void read_settings(const std::vector<std::string>& names);
    bool has(const std::string& name) const { return settings_.contains(name); }
    void require(const std::string& name, std::string_view example) const;
    int setting(const std::string& name, int least, int most, int otherwise) const;
    [[noreturn]] void fail_setting(const std::string& name, std::string_view cause) const;

    // What `parse` makes of a setting that is present. Its errors get the value's place.
    auto setting(const std::string& name, auto&& parse) const {
        try {
            return parse(settings_.at(name).value);
        } catch (const std::invalid_argument& error) {
            fail_setting(name, error.what());
        }
    }

    // Each takes one item from the current line. `what` names it in errors.
    std::int64_t integer(std::string_view what, std::int64_t least, std::int64_t most);
    std::string word();
    // One character of `allowed`, in which letters are capitals; the text may use either case.
    char symbol(std::string_view what, std::string_view allowed);
    // Takes the next word only if it is this one, which is in lower case.
    bool accept(std::string_view wanted);

    // The next character as `symbol` would see it; '\n' at the end of a line or of the text.
    char peek() const;
    bool at_end() const { return at_ == text_.size(); }
    Place place() const { return at_; }
    int words_on_line() const;

    // Moves to the next line that holds anything. `end_line` insists that this one is used up;
    // `wrap` moves only if it is, for items that may be spread over lines.
    void end_line(std::string_view after);
    void wrap();
    void skip_line();
    void finish(std::string_view after);

    [[noreturn]] void fail(Place place, std::string_view cause) const;
    [[noreturn]] void expected(std::string_view what) const;

private:
    struct Setting {
        std::string value;
        Place place;
    };

    // The ASCII character that the one at that place stands for, or 0. A line's end is no space.
    struct Folded {
        char letter;
        std::size_t bytes;
    };
    Folded fold(Place place) const;

    void start_line();  // skips its indentation, and all of a comment
    void skip_spaces();
    Place end_of_word(Place from) const;
    std::string folded(Place from, Place to) const;
    std::string found(Place from, Place to) const;

    std::string_view text_;
    std::string source_;
    IsComment is_comment_;
    Commas commas_;
    Place at_ = 0;  // never on a space
    std::map<std::string, Setting> settings_;
};

}  // namespace coppice::detail
