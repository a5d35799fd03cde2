#include <coppice/base/decode.hpp>
#include <coppice/base/json.hpp>

#include <gmock/gmock.h>

#include <sstream>

namespace coppice {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

std::string complaint_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const UserError& error) {
        return error.what();
    }
    return "(none)";
}

TEST(Decode, GivesUtf8WithPlainLineEnds) {
    for (const std::string& bytes :
         {"é\n가\n"s, "\ufeffé\r\n가\r\n"s, "é\r가\r\x1a"s, "\xff\xfe\xe9\0\n\0\0\xac\n\0"s,
          "\xfe\xff\0\xe9\0\r\0\n\xac\0\0\n"s}) {
        EXPECT_EQ(decode_text(bytes, "in"), "é\n가\n");
    }
    EXPECT_EQ(decode_text("", "in"), "");
}

// The input is read in pieces of a power of two, so an odd length puts a border at every offset.
TEST(Decode, JoinsWhatTheBorderOfAPieceSplits) {
    std::string utf8;
    std::string utf16 = "\xff\xfe";
    std::string expected;
    for (int i = 0; i < 10'000; ++i) {
        utf8 += "가😀\r\n";
        utf16 += "\0\xac\x3d\xd8\0\xde\r\0\n\0"s;
        expected += "가😀\n";
    }
    EXPECT_TRUE(decode_text(utf8, "in") == expected);
    EXPECT_TRUE(decode_text(utf16, "in") == expected);
}

TEST(Decode, NamesThePlaceOfWhatIsNotText) {
    for (const std::string& bad : {"\xe9!"s, "\xea\xb0"s, "\xed\xa0\x80"s, "\xc0\x80"s, "\0"s}) {
        EXPECT_THAT(complaint_of([&] { decode_text("a\n가" + bad, "in"); }),
                    HasSubstr("in:2:2: expected plain text"));
    }
    std::istringstream input(std::string((1 << 20) + 1, 'a'));
    EXPECT_THAT(complaint_of([&] { read_text(input, "in", 1 << 20); }),
                HasSubstr("limit of 1 MiB"));
}

struct Part {
    std::string name;
    std::optional<int> size;
    std::vector<double> times;

    static void fields(auto& self, auto& field) {
        field("name", self.name);
        field("size", self.size);
        field("times", self.times);
    }
};

TEST(Json, OneListOfFieldsServesBothWays) {
    const std::string text = R"({"name":"a:b","size":null,"times":[0.5]})";
    EXPECT_EQ(dump(json_of(parse_json_as<Part>(text))), text);
    EXPECT_EQ(parse_json_as<Part>(R"({"new":1,"times":[],"name":""})").size, std::nullopt);
    EXPECT_THAT(complaint_of([] { parse_json_as<Part>(R"({"name":"","times":[1,"x"]})"); }),
                HasSubstr(R"(in the field "times[1]", found "x")"));
}

TEST(Json, RefusesWhatThePlainParserWouldTake) {
    const auto parsing = [](const std::string& text) {
        return complaint_of([&] { parse_json(text); });
    };
    const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    EXPECT_THAT(parsing(R"([{"a":1},{"a":{"b":1,"\u0062":2}}])"), HasSubstr("\"b\" appears twice"));
    EXPECT_EQ(parsing(nested(16)), "(none)");
    EXPECT_THAT(parsing(nested(17)), HasSubstr("nests deeper"));
    EXPECT_THAT(parsing(nested(100'000)), HasSubstr("nests deeper"));
    EXPECT_THAT(parsing("{}\0x"s), HasSubstr("not valid JSON at byte 3"));
    EXPECT_THAT(parsing("[1e999]"), HasSubstr("too large"));
    EXPECT_THROW(parse_json(R"({"a":[1,)"), TruncatedJson);
}

}  // namespace
}  // namespace coppice
