#include <coppice/base/error.hpp>
#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>
#include <coppice/kernels/text/reader.hpp>

#include <utility>

namespace coppice::detail {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

}  // namespace

Reader::Reader(std::string_view text, std::string source, IsComment is_comment, Commas commas)
    : text_(text), source_(std::move(source)), is_comment_(is_comment), commas_(commas) {
    start_line();
    wrap();
}

void Reader::read_settings(const std::vector<std::string>& names) {
    while (is_capital(peek())) {
        const Place start = at_;
        const Place end = std::min(end_of_word(start), text_.find('=', start));
        at_ = end;
        skip_spaces();
        if (peek() != '=') {
            at_ = start;
            return;
        }
        const std::string name = lower_case(folded(start, end));
        try {
            find_name("setting", name, names);
        } catch (const std::invalid_argument& error) {
            fail(start, error.what());
        }
        if (has(name)) fail(start, fmt::format("expected '{}' once, found it again", name));
        ++at_;
        skip_spaces();
        settings_[name].place = at_;
        settings_[name].value = word();
        end_line("the value of " + name);
    }
}

void Reader::require(const std::string& name, std::string_view example) const {
    if (!has(name)) expected(fmt::format("a line such as '{} = {}'", name, example));
}

int Reader::setting(const std::string& name, int least, int most, int otherwise) const {
    if (!has(name)) return otherwise;
    return setting(name, [&](std::string_view value) { return parse_integer(value, least, most); });
}

void Reader::fail_setting(const std::string& name, std::string_view cause) const {
    fail(settings_.at(name).place, fmt::format("{}: {}", name, cause));
}

std::int64_t Reader::integer(std::string_view what, std::int64_t least, std::int64_t most) {
    if (peek() == '\n') expected(what);
    const Place start = at_;
    try {
        return parse_integer(word(), least, most);
    } catch (const std::invalid_argument& error) {
        fail(start, fmt::format("{}: {}", what, error.what()));
    }
}

std::string Reader::word() {
    const Place start = std::exchange(at_, end_of_word(at_));
    std::string taken = folded(start, at_);
    skip_spaces();
    return taken;
}

char Reader::symbol(std::string_view what, std::string_view allowed) {
    const char next = peek();
    const Place end = at_end() ? at_ : at_ + first_character(text_.substr(at_)).bytes;
    if (allowed.find(next) == std::string_view::npos) {
        fail(at_, fmt::format("expected {}, found {}", what, found(at_, end)));
    }
    at_ = end;
    skip_spaces();
    return next;
}

bool Reader::accept(std::string_view wanted) {
    const Place start = at_;
    if (lower_case(word()) == wanted) return true;
    at_ = start;
    return false;
}

char Reader::peek() const {
    if (at_end()) return '\n';
    const char next = fold(at_).letter;
    return next >= 'a' && next <= 'z' ? static_cast<char>(next - 'a' + 'A') : next;
}

void Reader::end_line(std::string_view after) {
    if (peek() != '\n') expected(fmt::format("the end of the line after {}", after));
    wrap();
}

void Reader::wrap() {
    while (!at_end() && peek() == '\n') {
        ++at_;
        start_line();
    }
}

void Reader::skip_line() {
    at_ = std::min(text_.find('\n', at_), text_.size());
    wrap();
}

int Reader::words_on_line() const {
    int words = 0;
    for (Reader rest = *this; rest.peek() != '\n'; ++words) rest.word();
    return words;
}

void Reader::finish(std::string_view after) {
    wrap();
    if (!at_end()) expected(fmt::format("nothing after {}", after));
}

void Reader::fail(Place place, std::string_view cause) const {
    throw UserError("{}: {}", place_in(text_, place, source_), cause);
}

void Reader::expected(std::string_view what) const {
    fail(at_, fmt::format("expected {}, found {}", what, found(at_, end_of_word(at_))));
}

inline Reader::Folded Reader::fold(Place place) const {
    const char byte = text_[place];
    if (commas_ == Commas::separate && (byte == ',' || byte == ';' || byte == '"')) return {' ', 1};
    if (byte == '\n' || (byte >= ' ' && byte <= '~')) return {byte, 1};
    if (byte == '\t') return {' ', 1};
    const Character next = first_character(text_.substr(place));
    return {is_space(next.code) ? ' ' : is_dash(next.code) ? '-' : '\0', next.bytes};
}

void Reader::start_line() {
    skip_spaces();
    if (is_comment_(text_.substr(at_, end_of_word(at_) - at_)))
        at_ = std::min(text_.find('\n', at_), text_.size());
}

void Reader::skip_spaces() {
    while (!at_end() && fold(at_).letter == ' ') at_ += fold(at_).bytes;
}

Reader::Place Reader::end_of_word(Place from) const {
    while (from < text_.size()) {
        const Folded next = fold(from);
        if (next.letter == '\n' || next.letter == ' ') break;
        from += next.bytes;
    }
    return from;
}

std::string Reader::folded(Place from, Place to) const {
    std::string plain;
    while (from < to) {
        const Folded next = fold(from);
        next.letter != 0 ? plain += next.letter : plain += text_.substr(from, next.bytes);
        from += next.bytes;
    }
    return plain;
}

std::string Reader::found(Place from, Place to) const {
    if (text_.empty()) return "an empty text";
    if (from == text_.size()) return "the end of the text";
    if (text_[from] == '\n') return "the end of the line";
    return quote(text_.substr(from, to - from));
}

}  // namespace coppice::detail
