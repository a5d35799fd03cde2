// The parent's half of the stored exchange. tests/cli/test_races.py has the rest.
#include <coppice/base/files.hpp>
#include <coppice/base/json.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <gmock/gmock.h>

namespace coppice::bench {
namespace {

std::string stored_request(const std::string& name) {
    return bytes_in(COPPICE_SOURCE_DIR "/tests/cli/stored/protocol-1/" + name + ".request");
}

TEST(Protocol, ARequestStillHasAllThatVersionOneSent) {
    for (const char* name : {"describe", "time-search", "count-instructions", "launch-ranks"}) {
        const std::string stored = stored_request(name);
        const Json now = Json::from_cbor(encode(decode_request(stored))).flatten();
        const Json then = Json::from_cbor(stored).flatten();
        for (const auto& field : then.items())
            EXPECT_EQ(now.at(field.key()), field.value()) << name << field.key();
    }
}

TEST(Protocol, OfALaterVersionOnlyDescribeIsAnswered) {
    const auto from_later_build = [](const std::string& name) {
        Json request = Json::from_cbor(stored_request(name));
        request["protocol"] = protocol_version + 1;
        std::string bytes;
        Json::to_cbor(request, bytes);
        return bytes;
    };
    EXPECT_TRUE(holds_alternative<Describe>(decode_request(from_later_build("describe"))));
    EXPECT_THROW(decode_request(from_later_build("time-search")), UserError);
}

}  // namespace
}  // namespace coppice::bench
