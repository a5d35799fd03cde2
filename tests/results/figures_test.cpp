#include <coppice/base/text.hpp>
#include <coppice/results/export/report.hpp>
#include <coppice/results/plots/icicle.hpp>
#include <coppice/results/plots/plots.hpp>

#include "scratch.hpp"
#include "synthetic.hpp"

#include <unistd.h>

#include <random>
#include <regex>
#include <set>

namespace coppice::results::synthetic {
namespace {

namespace fs = std::filesystem;
using coppice::test::contents_of;
using coppice::test::Scratch;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// The last strategy gets a rule, and each search an objective.
Results with_every_kind(Results run) {
    const std::string last = run.manifest.cases[0].strategies.back();
    run.manifest.cases[0].goal = Goal::best;
    for (Record one : std::exchange(run.records, {})) {
        one.objective = 7;
        one.improvements = {{*one.seconds / 9, 5}, {*one.seconds / 3, 7}};
        if (one.method.strategy == last) {
            one.method = with_options(one.method, {{"rule", "off"}});
            run.records.push_back(one);
            one.method.set_options({{"rule", "on"}});
        }
        run.records.push_back(one);
    }
    return run;
}

class Figures : public ::testing::Test {
protected:
    void SetUp() override {
        if (!is_installed("gnuplot --version")) GTEST_SKIP() << "needs gnuplot";
    }

    std::vector<fs::path> plot(const Results& run, const std::optional<std::string>& kind = {},
                               const std::string& format = "svg") {
        return write_plots(run, {kind, format, scratch.path()});
    }

    int shell(const std::string& command) {
        return std::system(("cd '" + scratch.path().string() + "' && " + command).c_str());
    }

    Scratch scratch;
};

TEST_F(Figures, EveryKindComesInEveryFormat) {
    for (const auto& [format, start] :
         {std::pair("svg", "<?xml"), {"png", "\x89PNG"}, {"pdf", "%PDF"}}) {
        EXPECT_EQ(plot(with_every_kind(rich_run("case", {"a", "b"})), {}, format).size(),
                  all_plot_kinds().size() + 1);  // `anytime` has two
        for (const std::string& kind : names_in(all_plot_kinds())) {
            EXPECT_THAT(contents_of(scratch / ("case-" + kind + '.' + format)), StartsWith(start));
        }
    }
}

// The root has a child with two leaves, of which the second is a solution; and then a leaf.
TEST(Icicle, GivesEachNodeTheWidthOfItsSubtree) {
    const std::vector<TreeColumn> nodes{
        {{1, 0, 0, 0}}, {{1, 1, 1, 1}}, {{1, 2, 2, 2}}, {{1, 2, 2, 2, 2}}, {{1, 1, 1, 1}}};
    const Icicle icicle(nodes);
    EXPECT_EQ(icicle.boxes,
              (Values{{0, 5, 0, 1}, {1, 4, 1, 2}, {2, 3, 2, 3}, {3, 4, 2, 3}, {4, 5, 1, 2}}));
    EXPECT_EQ(icicle.whole.solid, (std::vector<double>{1, 2, 3, 3, 2}));
    EXPECT_EQ(icicle.fruitful.solid, (std::vector<double>{1, 2, 2, 3, 1}));
    EXPECT_EQ(icicle.corners({2, 2, 0, 0, 0}), (Values{{0, 0}, {0, 0}, {0, 2}, {2, 2}, {2, 0}}));
    EXPECT_EQ(icicle.solutions, (Values{{3.5, 2.5}}));
}

TEST_F(Figures, TheReportShowsOneFigureForACaseAndFoldsTheRest) {
    const std::string report =
        contents_of(write_report(rich_run("case", {"a", "b"}), scratch.path()));
    const std::size_t start = report.find("id=\"case-1\"");
    const std::string shown = report.substr(start, report.find("<details", start) - start);
    EXPECT_THAT(shown, AllOf(HasSubstr("The growth plot"), Not(HasSubstr("The cactus plot"))));
    EXPECT_EQ(shown.find("<figure"), shown.rfind("<figure"));
    EXPECT_THAT(report, HasSubstr("The cactus plot"));
}

TEST_F(Figures, AMethodThatCannotWinIsMarked) {
    Results run = rich_run("case", {"a", "b", "c"});
    for (Record& one : run.records) {
        if (one.instance != "i0") continue;
        one.disputed = one.method.strategy == "b";
        if (one.method.strategy == "c") one.status = RecordStatus::wrong_answer;
    }
    for (const std::string kind : {"speedup", "cactus"}) {
        plot(run, kind);
        const std::string script = contents_of(scratch / ("case-" + kind + ".gp"));
        EXPECT_THAT(script, ::testing::ContainsRegex("'b(, steal)? \\(disputed\\)")) << kind;
        EXPECT_THAT(script, ::testing::ContainsRegex("'c(, steal)? \\(failed\\)")) << kind;
        EXPECT_THAT(script, ::testing::Not(::testing::ContainsRegex("'a(, steal)? \\("))) << kind;
    }
}

TEST_F(Figures, TheSavedScriptAndDataDrawTheSameImage) {
    const fs::path image = plot(rich_run("case", {"a", "b"}), "growth").at(0);
    const std::string drawn = contents_of(image);
    fs::remove(image);
    ASSERT_EQ(shell("gnuplot -d case-growth.gp"), 0);
    EXPECT_EQ(contents_of(image), drawn);
}

TEST_F(Figures, GrowthIgnoresAParameterThatFollowsTheSweptOne) {
    Results run = rich_run("case", {"a"});
    for (Record& one : run.records) one.parameters["half"] = one.parameters["n"] + ".5";
    EXPECT_EQ(plot(run, "growth").at(0).filename(), "case-growth.svg");
}

// Kaplan and Meier's estimate by hand: 9/10, then 9/10 * 7/8 as the stop at 2 leaves eight runs.
TEST_F(Figures, SurvivalCountsEachSeedAndAllowsForStops) {
    Results run = empty_run();
    for (int round = 1; round <= 10; ++round) {
        add(run, sequential("plain"), {1.0 * round}, round);
        run.records.back().solver_seed = round;
    }
    run.records[1].status = RecordStatus::node_limit;
    plot(run, "survival");
    EXPECT_THAT(contents_of(scratch / "case-survival.dat"),
                HasSubstr("\n1 1\n1 0.9\n3 0.9\n3 0.7875\n4 0.7875\n4 0.675\n"));
    EXPECT_THAT(compare(run), ::testing::ContainsRegex("plain +9/10 +≥"));
}

TEST_F(Figures, GrowthShowsQuantilesAndShares) {
    Results run = empty_run();
    run.manifest.cases[0].swept = {"n"};
    for (int i = 0; i < 20; ++i) {
        Record& one = run.records.emplace_back(record(sequential("plain"), i, i + 1));
        one.parameters = {{"n", i < 10 ? "1" : "2"}};
        if (i >= 18) one.status = RecordStatus::time_limit;
        if (i >= 16) one.solutions = 0;
    }
    plot(run, "growth");
    EXPECT_THAT(
        contents_of(scratch / "case-growth-spread.dat"),
        AllOf(HasSubstr("plain\n1 5\n2 15\n"), HasSubstr(" \n1 9\n2 19\n"), HasSubstr(" \n2 19\n"),
              HasSubstr("\n1 1\n2 0.8\n"), HasSubstr("\n1 1\n2 0.75\n")));
}

TEST_F(Figures, PlotTheMeasuredNumbers) {
    Results run = empty_run();
    add(run, sequential("plain"), {2, 8});
    add(run, steal("plain", 2), {1, 4});
    add(run, mpi("plain", 2, 3), {0.5, 2});
    plot(run);
    EXPECT_THAT(contents_of(scratch / "case-ladder.dat"), HasSubstr("plain\n4 -1 "));
    EXPECT_THAT(contents_of(scratch / "case-scatter.dat"), HasSubstr("\n2 1\n8 4\n"));
    EXPECT_THAT(contents_of(scratch / "case-speedup.dat"),
                AllOf(HasSubstr("steal\n1 1\n2 2\n"), HasSubstr("mpi\n1 1\n6 4\n"),
                      HasSubstr("ideal\n1 1\n6 6\n")));
}

TEST_F(Figures, AStrategyKeepsItsStyleAcrossKindsAndCases) {
    Results run = rich_run("all", {"a", "b", "c"});
    Results part = rich_run("part", {"c", "b"});
    part.manifest.cases[0].baseline = "a";
    run.manifest.cases.insert(run.manifest.cases.begin(), part.manifest.cases[0]);
    run.records.insert(run.records.end(), part.records.begin(), part.records.end());
    const std::regex styled_b(R"(rgb '(#\w+)'.*pointtype (\d+).* title 'b[',])");
    std::multiset<std::string> styles;
    for (fs::path file : plot(run)) {
        const std::string script = contents_of(file.replace_extension("gp"));
        if (std::smatch found; std::regex_search(script, found, styled_b)) {
            styles.insert(found.str(1) + found.str(2));
        }
    }
    ASSERT_EQ(styles.size(), 15);
    EXPECT_EQ(styles.count(*styles.begin()), 15);
}

TEST_F(Figures, NamesComeOutAsTypedAndRunNothing) {
    const std::string name = "../`touch ran`\n`touch ran` &#1; ]]> \\U+0041";
    for (const fs::path& image : plot(rich_run(name, awkward_names))) {
        EXPECT_EQ(image.parent_path(), scratch.path());
        const std::string svg = contents_of(image);
        EXPECT_THAT(
            svg, AllOf(Not(HasSubstr("<script")), Not(HasSubstr("&#1;")), Not(HasSubstr("]]> "))));
        if (image.stem().string().ends_with("timeline")) continue;  // it shows one strategy
        for (const std::string& strategy : awkward_names) {
            EXPECT_THAT(svg, HasSubstr(replaced(strategy, "<", "&lt;"))) << image;
        }
    }
    EXPECT_FALSE(fs::exists(scratch / "ran"));
}

TEST_F(Figures, ThinRunsStillDraw) {
    Results stopped = rich_run("case", {"a", "b"});
    for (Record& one : stopped.records) one.status = RecordStatus::time_limit;
    EXPECT_EQ(plot(stopped).size(), 8);  // no speedup
    EXPECT_THAT(contents_of(scratch / "case-ladder.svg"), HasSubstr("a (0/5 solved)"));
    EXPECT_THAT(contents_of(scratch / "case-scatter.svg"), HasSubstr(">limit<"));

    for (Record& one : stopped.records) one.status = RecordStatus::crash;
    EXPECT_EQ(plot(stopped).size(), 7);

    for (const std::size_t records : {1, 20, 47}) {
        Results half = rich_run("case", {"a", "b"});
        half.records.resize(records);
        EXPECT_GE(plot(half).size(), 4);
    }
}

// Any mix of methods, gaps, statuses and missing or extreme numbers, as so many cases.
Results ragged_run(int cases) {
    const std::vector<Method> methods{sequential("plain"), sequential("b"), steal("plain", 1),
                                      steal("plain", 64),  steal("b", 2),   cutoff("b", 2, 3),
                                      mpi("c", 1, 4),      program("mine")};
    const std::vector<std::optional<double>> times{std::nullopt, 0, 1e-9, 1e-3, 2e-3, 1, 1, 1e9};
    using enum RecordStatus;
    const std::array statuses{complete, time_limit, node_limit, memory_limit, crash, wrong_answer};
    std::mt19937 random(1);
    Results run = empty_run();
    for (int number = 0; number < cases; ++number) {
        const auto present = random();
        const int instances = 1 + number % 7;
        for (int i = 0; i < instances * std::ssize(methods) * 2; ++i) {
            const std::size_t method = i / 2 / instances;
            if ((present >> method) % 2 == 0 || random() % 5 == 0) continue;
            Record one = record(methods[method], i / 2 % instances, 1, 1 + i % 2);
            one.case_name = "case" + std::to_string(number);
            one.parameters = {{"n", std::to_string(i / 2 % instances % (1 + number % 3) * 50)}};
            one.seconds = times[random() % times.size()];
            if (random() % 4 == 0) one.status = statuses[random() % statuses.size()];
            if (random() % 4 == 0) one.nodes.reset();
            run.records.push_back(one);
        }
    }
    return run;
}

TEST_F(Figures, RaggedRunsGiveFiguresAndTablesOfRealNumbers) {
    const Results run = ragged_run(80);
    std::string all = compare(run) + compare_runs(run, run, 0.05, "text");
    for (const char* axis : {"strategy", "engine", "threads", "depth", "ranks"})
        all += compare(run, {axis});
    std::istringstream lines(all);
    for (std::string line; std::getline(lines, line);) EXPECT_LE(display_width(line), 100) << line;
    for (fs::path image : plot(run)) {
        EXPECT_THAT(contents_of(image), HasSubstr("</svg>"));
        all += contents_of(image.replace_extension("dat"));
    }
    EXPECT_EQ(all.find("nan"), std::string::npos);
    EXPECT_EQ(all.find("inf"), std::string::npos);
}

TEST_F(Figures, SayWhyThereIsNothingToDraw) {
    Results run = empty_run();
    EXPECT_THAT(refusal([&] { plot(run); }), HasSubstr("needs a measurement"));
    add(run, sequential("plain"), {1});
    EXPECT_THAT(refusal([&] { plot(run, "growth"); }),
                HasSubstr("needs a swept numeric parameter"));
    EXPECT_THAT(refusal([&] { plot(run, "pie"); }), HasSubstr("Choose from: ladder, cactus"));
    EXPECT_THAT(refusal([&] { plot(run, {}, "gif"); }), HasSubstr("svg, png, pdf"));
}

TEST(Report, WithoutGnuplotHasItsTablesAndSaysHowToGetIt) {
    const Scratch scratch;
    const Results run = rich_run("case", {"a", "b"});
    const std::string path = std::getenv("PATH");
    setenv("PATH", scratch.path().c_str(), 1);
    const std::string page = contents_of(write_report(run, scratch.path()));
    const std::string error = refusal([&] { write_plots(run, {.out = scratch.path()}); });
    setenv("PATH", path.c_str(), 1);
    EXPECT_THAT(page, AllOf(HasSubstr("<table>"), HasSubstr("b wins"), HasSubstr("gnuplot-nox")));
    EXPECT_THAT(error, HasSubstr("gnuplot-nox"));
}

TEST_F(Figures, TheReportHoldsEachImageWholeAndUsersTextAsText) {
    Results run = with_every_kind(rich_run(awkward_names[2], awkward_names));
    run.manifest.name = "{suite} {0} }{";
    run.manifest.command = run.manifest.suite = "</pre><script>\n&lt;";
    const std::string page = contents_of(write_report(run, scratch.path()));
    EXPECT_THAT(page, AllOf(Not(HasSubstr("<script")), HasSubstr("<h1>{suite} {0} }{</h1>"),
                            HasSubstr("<pre>&lt;/pre&gt;&lt;script&gt;\n&amp;lt;</pre>")));
    for (const std::string& kind : names_in(all_plot_kinds())) {
        ASSERT_EQ(shell("base64 -w0 plots/*-" + kind + ".svg | tr -d = >encoded"), 0);
        EXPECT_NE(page.find("svg+xml;base64," + contents_of(scratch / "encoded") + '"'), page.npos)
            << kind;
    }
}

// Shows the report in a frame of each width, and writes down what the browser made of it.
constexpr std::string_view inspector = R"html(<!DOCTYPE html><meta charset="utf-8">
<link rel="icon" href="data:,"><pre></pre>
<script>
function inspect(frame) {
  const view = frame.contentWindow, all = selector => [...view.document.querySelectorAll(selector)];
  const root = view.document.documentElement, ids = all('[id]').map(element => element.id);
  let clipped = 0, overlaps = 0, tiny = 0;
  for (const image of all('figure img')) {
    // An image's text is out of a script's reach, so a copy of the same width is measured.
    const bytes = Uint8Array.from(atob(image.src.split(',')[1]), c => c.charCodeAt(0));
    const copy = document.body.appendChild(document.createElement('div'));
    copy.innerHTML = new TextDecoder().decode(bytes);
    const svg = copy.querySelector('svg');
    svg.style = `width: ${image.width}px; height: ${image.height}px`;
    const outer = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll('text')].map(text => text.getBoundingClientRect());
    boxes.forEach((a, i) => {
      clipped += a.left < outer.left || a.right > outer.right || a.top < outer.top || a.bottom > outer.bottom;
      overlaps += boxes.slice(0, i).some(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
    });
    tiny += 12 * outer.width / svg.viewBox.baseVal.width < 8;
  }
  document.querySelector('pre').textContent +=
    `${frame.width}: overflow ${root.scrollWidth - root.clientWidth}, figures ${all('figure img').filter(image => image.naturalWidth > 0).length}, ` +
    `clipped ${clipped}, overlaps ${overlaps}, tiny ${tiny}, scripts ${all('script').length}, ` +
    `requests ${view.performance.getEntriesByType('resource').length}, ` +
    `repeated ids ${ids.length - new Set(ids).size}, title ${all('h1')[0].textContent}\n`;
  console.log('inspected');
}
</script>
<iframe width="400" onload="inspect(this)" srcdoc="REPORT"></iframe>
<iframe width="1400" onload="inspect(this)" srcdoc="REPORT"></iframe>)html";

TEST_F(Figures, TheReportIsSoundInChromium) {
    if (!is_installed("command -v chromium")) GTEST_SKIP() << "needs chromium";
    Results run = rich_run(awkward_names[2], awkward_names);
    run.manifest.name = "가지 {{suite}}";
    run.manifest.command = run.manifest.suite = "</pre><script>console.error(1)</script>";
    const std::string report = contents_of(write_report(run, scratch.path()));
    const std::string attribute = replaced(replaced(report, "&", "&amp;"), "\"", "&quot;");
    scratch.write("inspector.html", replaced(inspector, "REPORT", attribute));
    ASSERT_EQ(
        shell(std::string("chromium --headless --disable-gpu --disable-quic --no-first-run "
                          "--disable-background-networking --disable-component-update "
                          "--disable-sync --user-data-dir=profile --enable-logging=stderr ") +
              (geteuid() == 0 ? "--no-sandbox " : "") + "--dump-dom inspector.html >dom 2>log"),
        0)
        << contents_of(scratch / "log");

    const std::string dom = contents_of(scratch / "dom");
    for (const std::string width : {"400", "1400"}) {
        EXPECT_THAT(
            dom.substr(0, dom.find("</pre>")),
            HasSubstr(width + ": overflow 0, figures 11, clipped 0, overlaps 0, tiny 0, scripts 0, "
                              "requests 0, repeated ids 0, title 가지 {{suite}}\n"));
    }
    // The page's security policy turns any attempt at a request into a console error.
    std::istringstream log(contents_of(scratch / "log"));
    int messages = 0;
    for (std::string line; std::getline(log, line);) {
        if (line.find(":CONSOLE") == std::string::npos) continue;
        EXPECT_THAT(line, HasSubstr("\"inspected\""));
        ++messages;
    }
    EXPECT_EQ(messages, 2);
}

}  // namespace
}  // namespace coppice::results::synthetic
