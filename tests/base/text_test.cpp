#include <coppice/base/table.hpp>
#include <coppice/base/text.hpp>
#include <coppice/base/units.hpp>

#include <gmock/gmock.h>

namespace coppice {
namespace {

using ::testing::ElementsAre;

TEST(Units, AreReadable) {
    EXPECT_EQ(format_seconds(3.04e-7), "304 ns");
    EXPECT_EQ(format_seconds(0.9996e-3), "1.00 ms");
    EXPECT_EQ(format_seconds(1.234e-5), "12.3 µs");
    EXPECT_EQ(format_seconds(150), "2.50 min");
    EXPECT_EQ(format_seconds(3 * 86400), "3.00 days");
    EXPECT_EQ(format_seconds(3.15576e19), "1.00e12 years");
    EXPECT_EQ(format_count(2057), "2057");
    EXPECT_EQ(format_count(4'674'890), "4.67 M");
    EXPECT_EQ(format_count(999'700), "1.00 M");
    EXPECT_EQ(format_count(2.5e30), "2.50e30");
    EXPECT_EQ(format_bytes(3ULL << 29), "1.50 GiB");
    EXPECT_EQ(display_width("가지 µs"), 7);
}

TEST(Text, CountsAndLists) {
    EXPECT_EQ(counted(1, "thread"), "1 thread");
    EXPECT_EQ(counted(0, "thread"), "0 threads");
    EXPECT_EQ(counted(2, "search", "searches"), "2 searches");
    EXPECT_EQ(listed({"a", "b", "c"}), "a, b and c");
    EXPECT_EQ(listed({"a", "b", "c", "d"}, 3), "a, b and 2 more");
}

TEST(Text, SlugsAreSafeFileNames) {
    EXPECT_EQ(slug("../a b_c.txt!"), "a-b_c-txt");
    EXPECT_EQ(slug("가지"), "x");
}

TEST(Text, IsMadePrintableAndFittedByColumns) {
    EXPECT_EQ(printable("a\x1b[1m\n\xff"), "a [1m \ufffd");
    EXPECT_EQ(shortened("가지치기", 6), "가지…");
    EXPECT_THAT(wrapped("one two abcdefghij", 7), ElementsAre("one two", "abcdefg", "hij"));
    EXPECT_EQ(paragraph(std::string(95, 'a') + " end", "- "),
              "- " + std::string(95, 'a') + "\n  end\n");
}

TEST(Table, AlignsByDisplayWidth) {
    const Table table{
        "Sizes", {{"name"}, {"n", Align::right}}, {{"part"}, {"가지치", "1"}, {"b", "200"}}};
    EXPECT_EQ(to_text(table, 4),
              "  Sizes\n"
              "    name      n\n"
              "  part:\n"
              "    가지치    1\n"
              "    b       200\n");
}

TEST(Table, GivesALongNameItsOwnLine) {
    const std::string name(98, 'x');
    const Table table{"", {{""}, {"", Align::right}}, {{name, "1"}}};
    EXPECT_EQ(to_text(table, 4), "  " + name + '\n' + std::string(99, ' ') + "1\n");
}

}  // namespace
}  // namespace coppice
