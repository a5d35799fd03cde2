#include <coppice/base/names.hpp>
#include <coppice/base/numbers.hpp>
#include <coppice/base/text.hpp>

#include <gtest/gtest.h>

#include <stdexcept>

namespace coppice {
namespace {

using namespace std::chrono_literals;

void expect_refused(auto parse, std::initializer_list<const char*> texts) {
    for (const char* text : texts) EXPECT_THROW(parse(text), std::invalid_argument) << text;
}

TEST(Values, Integers) {
    EXPECT_EQ(parse_integer("-5", -5, 5), -5);
    EXPECT_EQ(parse_integer("+0", -5, 5), 0);
    EXPECT_EQ(parse_unsigned("18446744073709551615"), UINT64_MAX);
    expect_refused([](const char* text) { parse_integer(text, -5, 20); },
                   {"", "21", "010", "-01", "1.0", "1e1", "0x1", " 1", "1 ", "+-1", "-", "1,000"});
    expect_refused([](const char* text) { parse_unsigned(text, 1); },
                   {"-1", "0", "18446744073709551616"});
}

TEST(Values, Reals) {
    EXPECT_EQ(parse_real("1.25e-1", 0, 1), 0.125);
    EXPECT_EQ(parse_real(".5", 0, 1), 0.5);
    expect_refused([](const char* text) { parse_real(text, 0, 1); },
                   {"", "nan", "inf", "0,5", "1.1", "-0.1", "1e999", "00.5", "1/2"});
}

TEST(Values, Durations) {
    EXPECT_EQ(parse_duration("10s"), 10s);
    EXPECT_EQ(parse_duration("1.5 min"), 90s);
    EXPECT_EQ(parse_duration("250MS"), 250ms);
    EXPECT_EQ(parse_duration("2\u00a0hours"), 2h);
    EXPECT_EQ(parse_duration("1h 30m"), 90min);
    EXPECT_EQ(parse_duration("1m05s"), 65s);
    EXPECT_EQ(parse_duration("50\u00b5s"), 50us);
    expect_refused(parse_duration,
                   {"", "10", "s", "0s", "-1s", "1s1s", "1m30", "1,5s", "400d", "nan s"});
}

TEST(Values, SizesAndPercentages) {
    EXPECT_EQ(parse_bytes("2GiB"), 2ULL << 30);
    EXPECT_EQ(parse_bytes("512 MB"), 512'000'000);
    EXPECT_EQ(parse_bytes("1.5g"), 3ULL << 29);
    expect_refused(parse_bytes, {"", "512", "0GB", "-1GB", "1GB1MB", "9999999TB"});
    EXPECT_DOUBLE_EQ(parse_percentage("2.5 %"), 0.025);
    expect_refused(parse_percentage, {"", "5", "0.05", "%", "-5%", "5%%"});
}

TEST(Names, SuggestOnlyWhatIsNear) {
    const auto message = [](const char* name) -> std::string {
        try {
            return std::to_string(find_name("kernel", name, {"queens", "quento", "magic-star"}));
        } catch (const std::invalid_argument& error) {
            return error.what();
        }
    };
    const std::string choices = " Choose from: queens, quento, magic-star";
    EXPECT_EQ(message("quento"), "1");
    EXPECT_EQ(message("quentoo"), "unknown kernel 'quentoo'; did you mean 'quento'?" + choices);
    EXPECT_EQ(message("Star"), "unknown kernel 'Star'; did you mean 'magic-star'?" + choices);
    EXPECT_EQ(message("tsp"), "unknown kernel 'tsp'." + choices);
}

TEST(Names, QuotingShowsWhatIsHidden) {
    EXPECT_EQ(quote("\x1b[1m\u00e9\u202e\xff"), "'\\x1b[1m\u00e9\\u202e\\xff'");
    EXPECT_EQ(quote(std::string(99, 'a')), "'" + std::string(40, 'a') + "...'");
}

}  // namespace
}  // namespace coppice
