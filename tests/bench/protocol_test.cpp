// What passes between a parent and its workers.
#include <coppice/base/files.hpp>
#include <coppice/base/json.hpp>
#include <coppice/base/text.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/bench/worker/protocol.hpp>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

namespace coppice::bench {
namespace {

std::string sent_by(const std::function<void()>& worker) {
    const TemporaryFile file("");
    const int descriptor = open(file.path().c_str(), O_WRONLY);
    open_channel(descriptor);
    close(descriptor);
    worker();
    return bytes_in(file.path());
}

void feed(Listener& listener, const std::string& output) {
    for (const std::string& line : split(output, '\n')) listener.hear(line);
}

TEST(Protocol, ArgumentsNeedNotBeText) {
    const TimeProgram sent{{{"./caf\xe9", ""}, "\xff"}, std::string("a\0b", 3)};
    const auto received = std::get<TimeProgram>(decode_request(encode(Request(sent))));
    EXPECT_EQ(received.command.words, sent.command.words);
    EXPECT_EQ(received.command.folder, sent.command.folder);
    EXPECT_EQ(received.input, sent.input);
}

TEST(Protocol, AnotherVersionIsRefused) {
    for (const int version : {protocol_version - 1, protocol_version + 1}) {
        Json request = Json::from_cbor(encode(Describe()));
        request["protocol"] = version;
        std::string bytes;
        Json::to_cbor(request, bytes);
        EXPECT_THROW(decode_request(bytes), UserError);
    }
}

TEST(Channel, AReplyIsFoundAmongOtherOutputAndOnlyWhole) {
    const Measurement sent{
        .solutions = UINT64_MAX, .answer = "1\n2", .objective = -5, .seconds = 0.1};
    const std::string line = sent_by([&] { send_reply(sent); });
    const Request request = TimeSearch();
    Listener listener{request};
    feed(listener, "chatter" + line.substr(0, line.size() - 3));
    EXPECT_FALSE(listener.reply);
    feed(listener, "chatter" + line + "more");
    EXPECT_EQ(std::get<Measurement>(listener.reply.value()), sent);
}

TEST(Channel, CarriesStepsProgressAndFailures) {
    std::vector<SearchProgress> heard;
    const Request request = CountDepths();
    Listener listener{request, [&](const SearchProgress& progress) { heard.push_back(progress); }};
    feed(listener, sent_by([] {
             begin_step();
             note_progress({.nodes = 5, .seconds = 1});
             note_progress({.nodes = 9,
                            .seconds = 2,
                            .forecast = {{.share_done = 0.25, .most_seconds_left = 7}}});
             begin_step({3, "plain", "searching"});
             send_reply(Failure{RecordStatus::memory_limit, "why"});
         }));
    EXPECT_EQ(listener.steps, 2);
    EXPECT_EQ(listener.last_step.strategy, "plain");
    ASSERT_EQ(heard.size(), 2U);
    EXPECT_FALSE(heard[0].forecast);
    EXPECT_EQ(heard[1].nodes, 9U);
    EXPECT_EQ(heard[1].forecast.value().share_done, 0.25);
    EXPECT_EQ(std::get<Failure>(listener.reply.value()).message, "why");
}

}  // namespace
}  // namespace coppice::bench
