// Every parser of one value either refuses the text or gives a value within its limits.
#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/parallel/traits.hpp>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace {

bool is_control(unsigned char byte) { return byte < ' '; }

void holds_unless_refused(auto&& claim) {
    try {
        if (!claim()) std::abort();
    } catch (const std::invalid_argument& error) {
        // The message goes to a terminal.
        if (std::ranges::any_of(std::string_view(error.what()), is_control)) std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace coppice;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    holds_unless_refused([&] { return std::abs(parse_integer(text, -99, 99)) <= 99; });
    holds_unless_refused([&] { return text.ends_with(std::to_string(parse_unsigned(text))); });
    holds_unless_refused([&] { return std::abs(parse_real(text, -1, 1)) <= 1; });
    holds_unless_refused([&] { return parse_duration(text).count() > 0; });
    holds_unless_refused([&] { return parse_bytes(text) > 0; });
    holds_unless_refused([&] { return parse_percentage(text) >= 0; });
    holds_unless_refused(
        [&] { return name_of(find_named("goal", text, all_goals()).goal) == text; });
    holds_unless_refused(
        [&] { return name_of(find_named("engine", text, all_engines()).engine) == text; });
    return 0;
}
