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
    using namespace std::chrono_literals;
    Settings given;
    for (const SuiteKey& key : suite_keys()) {
        if (key.spell) given[key.name] = other_values().at(key.name);
    }
    ASSERT_EQ(given.size(), 8U) << "a new setting needs a line below";
    TimeSearch sent;
    sent.settings = suite_with(given).cases[0].settings;
    const CaseSettings received =
        std::get<TimeSearch>(decode_request(encode(Request(sent)))).settings;
    EXPECT_EQ(received.seed, 8U);
    EXPECT_EQ(received.rounds, 7);
    EXPECT_EQ(received.min_time, 1500us);
    EXPECT_EQ(received.time_limit, 1h + 1ns);
    EXPECT_EQ(received.node_limit, 123'456U);
    EXPECT_EQ(received.memory_limit, 1'500'000'000U);
    EXPECT_FALSE(received.reference);
    EXPECT_FALSE(received.profile);
}

}  // namespace
}  // namespace coppice::bench
