#include <coppice/base/text.hpp>
#include <coppice/results/export/markdown.hpp>

#include "scratch.hpp"
#include "synthetic.hpp"

namespace coppice::results::synthetic {
namespace {

using coppice::test::contents_of;
using coppice::test::Scratch;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

Results mixed_run(double seconds) {
    Results run = empty_run();
    add(run, sequential("plain"), {seconds, seconds, 3});
    add(run, sequential("plain"), {seconds, time_limit}, 2);
    run.records[2].status = RecordStatus::wrong_answer;
    run.records[0].answer = "=SUM(1,\"2\")\n가";
    run.records[0].objective = -5;
    for (Record& one : run.records) one.parameters = {{"n", "8"}};
    return run;
}

std::string output_of(const Scratch& scratch, const std::string& command) {
    const std::string line = "cd '" + scratch.path().string() + "' && " + command + " >out 2>&1";
    EXPECT_EQ(std::system(line.c_str()), 0);
    return contents_of(scratch / "out");
}

TEST(Export, CsvKeepsBoundsAndFailuresOutOfTheTimes) {
    const std::string csv = exported(mixed_run(2), "csv");
    EXPECT_THAT(csv, HasSubstr(",iterations,seconds,cpu_seconds,nodes,"));
    EXPECT_THAT(csv, HasSubstr("\"'=SUM(1,\"\"2\"\")\n가\",-5,TRUE,10,2.0,2.0,1000,"));
    EXPECT_THAT(csv, HasSubstr(",stopped_after_seconds,seconds_to_best,parameter_n\n"));
    EXPECT_THAT(csv,
                ::testing::ContainsRegex("\"time-limit\",92,,,TRUE,10,,,1000,[^\n]*,100.0,,8\n"));
    EXPECT_THAT(csv, ::testing::ContainsRegex("\"wrong-answer\",92,,,TRUE,10,,,1000,[^\n]*,,,8\n"));
}

TEST(Export, OptionsGetOneColumnInEveryRow) {
    Results run = empty_run();
    add(run, sequential("plain"), {2});
    add(run, sequential("other"), {2});
    add(run, with_options(sequential("rules"), {{"reach", "on"}}), {1});
    add(run, with_options(sequential("rules"), {{"reach", "off"}}), {1});
    for (const std::string& csv : {exported(run, "csv"), compare(run, {}, "csv")}) {
        EXPECT_THAT(csv, AllOf(HasSubstr(",options"), HasSubstr(",\"reach=on\"")));
        const std::vector<std::string> lines = split(trim(csv), '\n');
        for (const std::string& row : lines)
            EXPECT_EQ(split(row, ',').size(), split(lines[0], ',').size());
    }
    EXPECT_THAT(exported(run, "gbench"),
                AllOf(HasSubstr("/rules/"), HasSubstr("/rules [reach=off]/")));
}

TEST(Export, AMarkdownTableNeedsNoCaption) {
    Table table{"", {{"name"}, {"n", Align::right}}, {{"part"}, {"a|b", "1"}}};
    const std::string bare = "| name | n |\n|:--|--:|\n| **part** |  |\n| a\\|b | 1 |\n";
    EXPECT_EQ(to_markdown(table), bare);
    table.caption = "Sizes";
    EXPECT_EQ(to_markdown(table), "Sizes\n\n" + bare);
}

TEST(Export, PandasReadsTheCsv) {
    if (!is_installed("/usr/bin/python3 -c 'import pandas'")) GTEST_SKIP() << "needs pandas";
    const Scratch scratch;
    scratch.write("run.csv", exported(mixed_run(2), "csv"));
    scratch.write(
        "read.py",
        "import pandas\nrun = pandas.read_csv('run.csv')\n"
        "print(len(run), run.seconds.sum(), run.parameter_n.sum(), run.verified.dtype)\n");
    EXPECT_EQ(output_of(scratch, "/usr/bin/python3 read.py"), "5 6.0 40 bool\n");
}

TEST(Export, GbenchHoldsOnlyCellsThatAlwaysCompleted) {
    EXPECT_THAT(exported(mixed_run(2), "gbench"),
                AllOf(HasSubstr("case/i0/plain/sequential/threads:1"), Not(HasSubstr("case/i1")),
                      Not(HasSubstr("case/i2"))));
}

TEST(Export, GoogleBenchmarksOwnScriptComparesTwoRuns) {
    const std::string script = "/usr/bin/python3 /usr/share/benchmark/compare.py";
    if (!is_installed(script + " --help")) GTEST_SKIP() << "needs libbenchmark-tools and SciPy";
    const Scratch scratch;
    scratch.write("old.json", exported(mixed_run(2), "gbench"));
    scratch.write("new.json", exported(mixed_run(3), "gbench"));
    EXPECT_THAT(output_of(scratch, script + " --no-color benchmarks old.json new.json"),
                AllOf(HasSubstr("case/i0/plain/sequential/threads:1"), HasSubstr("+0.5000")));
}

}  // namespace
}  // namespace coppice::results::synthetic
