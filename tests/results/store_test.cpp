#include <coppice/base/fingerprint.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/model/json.hpp>
#include <coppice/results/store/layout.hpp>
#include <coppice/results/store/merge.hpp>
#include <coppice/results/store/reader.hpp>
#include <coppice/results/store/writer.hpp>

#include "scratch.hpp"
#include "synthetic.hpp"

#include <sys/resource.h>

#include <csignal>

namespace coppice::results::synthetic {
namespace {

namespace fs = std::filesystem;
using coppice::test::contents_of;
using coppice::test::Scratch;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Record first = record(sequential("가지"), 0, 0.5);
const Record second = record(steal("plain", 2), 1, 1.25e-7);
const std::string line(trim(text_of(first)));
const std::string both = line + '\n' + text_of(second);
const StoredInstance instance{
    "i0",
    "case",
    "queens",
    "board",
    {{"n", "8"}},
    ~0ULL,
    0,
    "8\n",
    short_fingerprint("8\n"),
    {.baseline = "plain", .solvable = true, .known = -3},
    {{{.solutions = 92, .answer = "92\n"}, with_options(sequential("plain"), {{"cut", "off"}})}}};

TEST(Record, KeepsEveryFieldExactly) {
    const Method method =
        with_options({"s", Engine::mpi, {{"threads", "2"}, {"depth", "3"}, {"ranks", "4"}}},
                     {{"depth", "0.10"}});
    const Record full{{"a\"b\n", "x", method, 5},
                      {"k",
                       "f",
                       {{"n", "8"}, {"p", "0.124875"}, {"q", "0.10"}, {"r", "010"}, {"t", "true"}},
                       Goal::best},
                      {RecordStatus::wrong_answer, ~0ULL, "1\n2\n", INT64_MIN, 7, 0.1 + 0.2, 1e-9,
                       ~0ULL - 1, 9, 8, 1ULL << 40, "why"}};
    EXPECT_EQ(parse_json_as<Record>(text_of(full)), full);
    EXPECT_THAT(text_of(full), HasSubstr(R"({"n":8,"p":0.124875,"q":"0.10","r":"010")"));
}

TEST(Record, WritesNullForWhatIsMissingOrNotFiniteAndMendsBadBytes) {
    Record odd = first;
    odd.seconds = std::nan("");
    odd.message = "a\xff";
    EXPECT_THAT(text_of(odd), AllOf(HasSubstr(R"("seconds":null)"), HasSubstr(R"("depth":null)")));
    EXPECT_EQ(parse_json_as<Record>(text_of(odd)).message, "a\ufffd");
}

TEST(Record, NamesTheFieldAtFault) {
    const auto after = [](const std::string& from, const std::string& to) {
        return refusal([&] { parse_json_as<Record>(replaced(line, from, to)); });
    };
    EXPECT_THAT(after("\"seconds\":0.5", "\"seconds\":-1"), HasSubstr("\"seconds\", found -1"));
    EXPECT_THAT(after("1000", "18446744073709551616"), HasSubstr("\"nodes\""));
    EXPECT_THAT(after("\"complete\"", "\"done\""), HasSubstr("one of complete, time-limit"));
    EXPECT_THAT(after("\"sequential\"", "\"warp\""), HasSubstr("one of sequential, steal"));
    EXPECT_THAT(after("\"count\"", "\"most\""), HasSubstr("one of count, first"));
    EXPECT_THAT(after("\"round\":1", "\"round\":1,\"round\":2"),
                HasSubstr("\"round\" appears twice"));
    EXPECT_THAT(after("\"kernel\"", "\"colonel\""), HasSubstr("\"kernel\", found nothing"));
    EXPECT_THAT(after("{}", std::string(100000, '[')), HasSubstr("nests deeper than the limit"));
    EXPECT_THAT(refusal([] { parse_json_as<Record>(line + '\0' + "x"); }),
                HasSubstr("not valid JSON"));
}

// A real run, as version 1.0.0 wrote it. It is never to be made again: it must stay readable.
TEST(Format, OneIsStillRead) {
    const fs::path stored = COPPICE_SOURCE_DIR "/tests/results/format-1";
    const Results run = read_run(stored);
    EXPECT_EQ(run.manifest.cases.at(0).baseline, "scan");
    ASSERT_EQ(run.records.size(), 8);
    EXPECT_EQ(run.records[0].method, sequential("scan"));
    EXPECT_EQ(run.records[0].seconds, 5.059965574592571e-06);
    EXPECT_EQ(run.calibration.size(), 2);
    EXPECT_THAT(run.profiles.at(0).depths.at(0).nodes, ElementsAre(1, 6, 20, 36, 46, 40, 4));
    EXPECT_EQ(run.instances.begin()->second.references.at(0).solutions, 4);
}

class Directory : public ::testing::Test {
protected:
    Directory() { RunWriter(scratch.path(), manifest()); }

    std::vector<Record> records_in(std::string_view bytes) {
        scratch.write("records.jsonl", bytes);
        return read_stored_run(scratch.path()).records;
    }

    std::string resuming(const std::function<void(Manifest&)>& change) {
        Manifest changed = manifest();
        change(changed);
        return refusal([&] { RunWriter(scratch.path(), changed); });
    }

    Scratch scratch;
};

TEST_F(Directory, GivesBackWhatWasWritten) {
    const Profile profile = rich_run("case", {"a", "b"}).profiles[0];
    const Calibration calibration{1, 1.8e9, 0.001, 0.5};
    RunWriter writer(scratch.path(), manifest());
    EXPECT_FALSE(writer.find_instance("i0") || writer.find_profile("i0"));
    writer.append(first);
    writer.append(calibration);
    writer.store(instance);
    writer.store(profile);
    Results run = read_stored_run(scratch.path());
    read_instance_texts(scratch.path(), run);
    EXPECT_EQ(run.manifest, manifest());
    EXPECT_THAT(run.records, ElementsAre(first));
    EXPECT_THAT(run.calibration, ElementsAre(calibration));
    EXPECT_THAT(run.profiles, ElementsAre(profile));
    EXPECT_EQ(run.instances.at("i0"), instance);
    EXPECT_EQ(writer.find_instance("i0"), instance);
    EXPECT_TRUE(writer.find_profile("i0"));
}

TEST_F(Directory, ReadsRecordsAsEditorsSaveThem) {
    for (const std::string& bytes :
         {replaced(both, "\n", "\r\n"), replaced(both, "\n", "\r"), "\ufeff" + both,
          both.substr(0, both.size() - 1), "\n \t\u00a0" + replaced(both, "\n", "  \n\n\t")}) {
        EXPECT_THAT(records_in(bytes), ElementsAre(first, second));
    }
}

TEST_F(Directory, RewritesOtherEncodingsToResume) {
    std::string utf16 = "\xff\xfe";
    for (const char c : text_of(second)) utf16 += {c, '\0'};
    for (const std::string& bytes : {utf16, replaced(text_of(second), "\n", "\r")}) {
        EXPECT_THAT(records_in(bytes), ElementsAre(second));
        RunWriter(scratch.path(), manifest()).append(first);
        EXPECT_EQ(contents_of(scratch / "records.jsonl"), text_of(second) + text_of(first));
    }
}

TEST_F(Directory, NamesADamagedLine) {
    const auto reading = [&](const std::string& bytes) {
        return refusal([&] { records_in(bytes); });
    };
    EXPECT_THAT(reading("\n" + line.substr(0, 50) + '\n' + line),
                HasSubstr("records.jsonl, line 2"));
    EXPECT_THAT(reading(both + line), HasSubstr("line 3: an earlier line holds the same"));
    EXPECT_THAT(reading(line + line), HasSubstr("line 1: this is not valid JSON"));
    EXPECT_THAT(reading(std::string(max_line_bytes + 1, ' ')), HasSubstr("longer than the limit"));
    fs::resize_file(scratch / "records.jsonl", max_journal_bytes + 1);
    EXPECT_THAT(refusal([&] { read_run(scratch.path()); }), HasSubstr("larger than the limit"));
}

TEST_F(Directory, RefusesANewerFormatByName) {
    scratch.write("run.json", R"({"format": 3})");
    EXPECT_THAT(refusal([&] { read_run(scratch.path()); }), HasSubstr("has format 3"));
}

TEST_F(Directory, KeepsInstanceNamesInsideIt) {
    StoredInstance escaping = instance;
    escaping.name = "../out";
    EXPECT_THAT(refusal([&] { RunWriter(scratch.path(), manifest()).store(escaping); }),
                HasSubstr("cannot name an instance"));
    scratch.write("instances/i0.json", text_of(escaping));
    EXPECT_THAT(refusal([&] { read_run(scratch.path()); }), HasSubstr("\"name\""));
}

TEST_F(Directory, ResumesFromACutAtAnyByte) {
    for (std::size_t size = 0; size <= both.size(); ++size) {
        const std::size_t whole = (size >= line.size()) + (size >= both.size() - 1);
        ASSERT_EQ(records_in(both.substr(0, size)).size(), whole) << size;
        RunWriter writer(scratch.path(), manifest());
        if (whole < 1) writer.append(first);
        if (whole < 2) writer.append(second);
        ASSERT_EQ(contents_of(scratch / "records.jsonl"), both) << size;
    }
    EXPECT_THAT(records_in(line + '\n' + std::string(99, '\0')), ElementsAre(first));
}

TEST_F(Directory, ResumesFromAKillBeforeTheManifest) {
    fs::remove(scratch / "run.json");
    scratch.write("run.json.partial", "{\"form");
    RunWriter(scratch.path(), manifest()).append(first);
    EXPECT_THAT(read_stored_run(scratch.path()).records, ElementsAre(first));
}

TEST_F(Directory, LosesNothingToAFullDisk) {
    RunWriter writer(scratch.path(), manifest());
    writer.append(first);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit full{line.size() + 40, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    std::string message;
    setrlimit(RLIMIT_FSIZE, &full);
    try {
        writer.append(second);
    } catch (const std::system_error& error) {
        message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(message, AllOf(HasSubstr("records.jsonl"), HasSubstr("make room")));
    writer.append(second);
    EXPECT_EQ(contents_of(scratch / "records.jsonl"), both);
}

TEST_F(Directory, RefusesToResumeAnythingElse) {
    EXPECT_THAT(resuming([](Manifest& m) { m.suite_fingerprint = "x"; }),
                HasSubstr("another suite"));
    EXPECT_THAT(resuming([](Manifest& m) { m.build.commit = "x"; }), HasSubstr("build (commit"));
    EXPECT_THAT(resuming([](Manifest& m) { m.build.fingerprint = "x"; }),
                HasSubstr("another build"));
    EXPECT_THAT(resuming([](Manifest& m) { m.shard_count = 2; }),
                HasSubstr("shard (1/1, not 1/2)"));
    EXPECT_THAT(resuming([](Manifest& m) { m.shards[0].machine.usable_cores = 2; }),
                HasSubstr("another machine (usable cores"));
    EXPECT_EQ(resuming([](Manifest& m) {
                  m.shards[0].started = "after a reboot";
                  m.shards[0].machine.load = 3;
                  m.shards[0].machine.memory_bytes += 4096;
              }),
              "(nothing was refused)");
    EXPECT_EQ(read_manifest(scratch.path()), manifest());
}

TEST_F(Directory, RefusesASecondWriter) {
    const RunWriter writer(scratch.path(), manifest());
    EXPECT_THAT(resuming([](Manifest&) {}), HasSubstr("another process is writing"));
    EXPECT_TRUE(fs::exists(scratch / ".lock"));
}

TEST(RunWriter, LeavesOtherPeoplesFilesAlone) {
    const Scratch scratch;
    scratch.write("thesis.tex", "mine");
    EXPECT_THAT(refusal([&] { RunWriter(scratch.path(), manifest()); }), HasSubstr("thesis.tex"));
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

class Merge : public ::testing::Test {
protected:
    fs::path shard(const std::string& name, Manifest of_shard, int rounds = 1) {
        const int index = of_shard.shards[0].index;
        of_shard.shards[0].machine.cpu = "CPU " + std::to_string(index);
        RunWriter writer(scratch / name, of_shard);
        StoredInstance own = instance;
        own.name = "i" + std::to_string(index);
        writer.store(own);
        for (int round = 1; round <= rounds; ++round) {
            writer.append(record(sequential("plain"), index, 1, round));
        }
        return scratch / name;
    }

    Scratch scratch;
    fs::path out = scratch / "all";
};

TEST_F(Merge, TakesTheFullestCopyOfEachShardAndNamesTheMissing) {
    const Merged merged = merge_runs(
        {shard("c", manifest(3, 4)), shard("a", manifest(1, 4)), shard("a2", manifest(1, 4), 2)},
        out);
    EXPECT_EQ(merged.records, 3);
    EXPECT_THAT(merged.missing_shards, ElementsAre(2, 4));
    const Results run = read_run(out);
    EXPECT_EQ(run.records.size(), 3);
    EXPECT_EQ(run.manifest.shards.at(0).machine.cpu, "CPU 1");
    EXPECT_EQ(run.manifest.shards.at(1).machine.cpu, "CPU 3");
    EXPECT_EQ(run.instances.size(), 2);

    const Merged more =
        merge_runs({scratch / "a", out, shard("b", manifest(2, 4))}, scratch / "more");
    EXPECT_EQ(more.records, 4);
    EXPECT_THAT(more.missing_shards, ElementsAre(4));
}

TEST_F(Merge, RefusesStrangersAndNeverOverwrites) {
    const fs::path a = shard("a", manifest(1, 2));
    Manifest suite = manifest(2, 2);
    suite.suite_fingerprint = "other";
    Manifest build = manifest(2, 2);
    build.build.compiler = "clang";
    const auto with = [&](const fs::path& b) { return refusal([&] { merge_runs({a, b}, out); }); };
    EXPECT_THAT(with(shard("suite", suite)), HasSubstr("another suite"));
    EXPECT_THAT(with(shard("build", build)), HasSubstr("another build"));
    EXPECT_THAT(with(shard("split", manifest(2, 3))), HasSubstr("another split"));
    EXPECT_FALSE(fs::exists(out));
    EXPECT_THAT(refusal([&] { merge_runs({a}, a); }), HasSubstr("already holds"));
}

}  // namespace
}  // namespace coppice::results::synthetic
