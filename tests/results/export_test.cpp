#include <coppice/results/export.hpp>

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
    run.records[2].status = Status::wrong_answer;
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
    const std::string csv = export_csv(mixed_run(2));
    EXPECT_THAT(csv, HasSubstr(",iterations,seconds,cpu_seconds,nodes,"));
    EXPECT_THAT(csv, HasSubstr("\"'=SUM(1,\"\"2\"\")\n가\",-5,TRUE,10,2.0,2.0,1000,"));
    EXPECT_THAT(csv, HasSubstr("\"time-limit\",92,,,TRUE,10,,,1000,,,,,100.0,8\n"));
    EXPECT_THAT(csv, HasSubstr("\"wrong-answer\",92,,,TRUE,10,,,1000,,,,,,8\n"));
}

TEST(Export, PandasReadsTheCsv) {
    if (!is_installed("/usr/bin/python3 -c 'import pandas'")) GTEST_SKIP() << "needs pandas";
    const Scratch scratch;
    scratch.write("run.csv", export_csv(mixed_run(2)));
    scratch.write(
        "read.py",
        "import pandas\nrun = pandas.read_csv('run.csv')\n"
        "print(len(run), run.seconds.sum(), run.parameter_n.sum(), run.verified.dtype)\n");
    EXPECT_EQ(output_of(scratch, "/usr/bin/python3 read.py"), "5 6.0 40 bool\n");
}

TEST(Export, GbenchHoldsOnlyCellsThatAlwaysCompleted) {
    EXPECT_THAT(export_gbench(mixed_run(2)),
                AllOf(HasSubstr("case/i0/plain/sequential/threads:1"), Not(HasSubstr("case/i1")),
                      Not(HasSubstr("case/i2"))));
}

TEST(Export, GoogleBenchmarksOwnScriptComparesTwoRuns) {
    const std::string script = "/usr/bin/python3 /usr/share/benchmark/compare.py";
    if (!is_installed(script + " --help")) GTEST_SKIP() << "needs libbenchmark-tools and SciPy";
    const Scratch scratch;
    scratch.write("old.json", export_gbench(mixed_run(2)));
    scratch.write("new.json", export_gbench(mixed_run(3)));
    EXPECT_THAT(output_of(scratch, script + " --no-color benchmarks old.json new.json"),
                AllOf(HasSubstr("case/i0/plain/sequential/threads:1"), HasSubstr("+0.5000")));
}

}  // namespace
}  // namespace coppice::results::synthetic
