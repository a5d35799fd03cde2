// Whatever is in the table of keys reaches the worker and the run's identity.
#include <coppice/bench/suite/identity.hpp>
#include <coppice/bench/suite/keys.hpp>
#include <coppice/bench/suite/suite.hpp>
#include <coppice/bench/worker/protocol.hpp>
#include <coppice/cli/run_cli.hpp>

#include <gmock/gmock.h>

namespace coppice::bench {
namespace {

// For each option, a value that is not its default.
const Settings& other_values() {
    static const Settings values{{"kernel", "princesses"},
                                 {"family", "random"},
                                 {"set", "numbers=4"},
                                 {"instances", "2"},
                                 {"goal", "best"},
                                 {"strategies", "baseline"},
                                 {"engines", "steal"},
                                 {"threads", "3"},
                                 {"depths", "2"},
                                 {"seed", "8"},
                                 {"rounds", "7"},
                                 {"min_time", "1.5ms"},
                                 {"time_limit", "1h1ns"},
                                 {"node_limit", "123456"},
                                 {"memory_limit", "1.5GB"},
                                 {"simd", "off"},
                                 {"options", "walk-sums=off"},
                                 {"ablate", ""},
                                 {"reference", "off"},
                                 {"profile", "off"},
                                 {"baseline", "no-return"}};
    return values;
}

Suite suite_with(const Settings& given) {
    static const Registry registry = built_in_registry();
    CaseOptions options{{"kernel", {"quento"}}, {"engines", {"cutoff"}}};
    for (const auto& [name, value] : given) options[name] = {value};
    return read_suite(registry, one_case_suite(options));
}

TEST(SuiteKeys, EachOptionChangesTheRunsIdentity) {
    for (const SuiteKey& key : suite_keys()) {
        // These need files or MPI, and the tests in tests/cli/ have them.
        const bool needs_more = key.name == "files" || key.name == "known" || key.name == "ranks";
        if (key.shape == SuiteKey::Shape::none || needs_more) continue;
        EXPECT_NE(suite_fingerprint(suite_with({{key.name, other_values().at(key.name)}})),
                  suite_fingerprint(suite_with({})))
            << key.name;
    }
}

TEST(SuiteKeys, SpellingOutADefaultChangesNothing) {
    for (const SuiteKey& key : suite_keys()) {
        if (key.default_value.empty() || key.name == "engines") continue;
        EXPECT_EQ(suite_fingerprint(suite_with({{key.name, key.default_value}})),
                  suite_fingerprint(suite_with({})))
            << key.name;
    }
}

TEST(SuiteKeys, EverySettingReachesTheWorkerExactly) {
    for (const SuiteKey& key : suite_keys()) {
        if (!key.spell) continue;
        TimeSearch sent;
        sent.settings = suite_with({{key.name, other_values().at(key.name)}}).cases[0].settings;
        const auto received = std::get<TimeSearch>(decode_request(encode(Request(sent))));
        EXPECT_EQ(key.spell(received.settings), key.spell(sent.settings));
        EXPECT_NE(key.spell(received.settings), key.spell({})) << key.name;
    }
}

TEST(Protocol, ArgumentsNeedNotBeText) {
    const TimeProgram sent{{{"./caf\xe9", ""}, "\xff"}, std::string("a\0b", 3)};
    const auto received = std::get<TimeProgram>(decode_request(encode(Request(sent))));
    EXPECT_EQ(received.command.words, sent.command.words);
    EXPECT_EQ(received.command.folder, sent.command.folder);
    EXPECT_EQ(received.input, sent.input);
}

TEST(Protocol, AReplyIsFoundAmongOtherOutputAndOnlyWhole) {
    const Measurement sent{
        .solutions = UINT64_MAX, .answer = "1\n2", .objective = -5, .seconds = 0.1};
    const std::string line = encode(Reply(sent));
    EXPECT_EQ(std::get<Measurement>(*find_reply("chatter" + line + "more", TimeSearch{})), sent);
    EXPECT_FALSE(find_reply(line.substr(0, line.size() - 3), TimeSearch{}));
    EXPECT_FALSE(find_reply("chatter", TimeSearch{}));

    const std::string failed = encode(Reply(Failure{RecordStatus::memory_limit, "why"}));
    EXPECT_EQ(std::get<Failure>(*find_reply(failed, CountDepths{})).message, "why");
}

}  // namespace
}  // namespace coppice::bench
