#include <coppice/base/error.hpp>
#include <coppice/base/pattern.hpp>
#include <coppice/base/unicode.hpp>

#include <unicode/regex.h>

namespace coppice {

std::vector<std::string> matches_of(const std::string& pattern, std::string_view text) {
    constexpr int most_steps = 20'000;  // of about a millisecond each
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString input = icu::UnicodeString::fromUTF8(text);
    icu::RegexMatcher matcher(icu::UnicodeString::fromUTF8(pattern), input, UREGEX_MULTILINE,
                              status);
    matcher.setTimeLimit(most_steps, status);
    std::vector<std::string> matches;
    while (U_SUCCESS(status) && matcher.find(status)) {
        matcher.group(std::min(matcher.groupCount(), 1), status)
            .toUTF8String(matches.emplace_back());
    }
    if (U_SUCCESS(status)) return matches;
    throw UserError(
        "{} does not work as a regular expression ({}); to match any of ()[]{{}}*+?. "
        "literally, put \\ before it",
        quote(pattern), u_errorName(status));
}

}  // namespace coppice
