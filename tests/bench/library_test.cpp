// The parts of the harness that users call from C++.
#include <coppice/bench/google_benchmark.hpp>
#include <coppice/bench/run/calibration.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/suite/identity.hpp>

#include <benchmark/benchmark.h>
#include <gmock/gmock.h>

#include <map>

namespace coppice::bench {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;
using ::testing::ThrowsMessage;

// The subsets of 0..size-1, each worth the sum of its members.
struct Subsets {
    using Node = Solution;
    static constexpr bool expand_solutions = true;
    int size;

    Node root() const { return {}; }
    bool is_solution(const Node& /*node*/) const { return true; }
    Solution solution(const Node& node) const { return node; }
    void expand(const Node& node, auto&& child) const {
        for (int next = node.empty() ? 0 : node.back() + 1; next < size; ++next) {
            Node larger = node;
            larger.push_back(next);
            child(larger);
        }
    }
};

class UsersPuzzle : public ::testing::Test {
protected:
    UsersPuzzle() {
        puzzle.strategy<Subsets>("plain", "")
            .family("sized", {{"size", 3, 0, 9}},
                    [](const Parameters& given, Random&) { return given.integer("size"); })
            .format([](const std::string& text) { return std::stoi(text); },
                    [](int size) { return std::to_string(size); })
            .verifier(
                [](int size, const Solution& set) { return set.empty() || set.back() < size; })
            .objective([](int /*size*/, const Solution& set) { return std::ssize(set); });
    }

    const Kernel& kernel() const { return find_kernel(registry, "subsets"); }

    Verification verdict(Goal goal, std::string_view answer) const {
        return verify({kernel(), Instance(3), goal}, answer);
    }

    Registry registry;
    Puzzle<int> puzzle = registry.add<int>("subsets", "", Goal::count);
};

auto refuses(const std::string& why) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(why));
}

TEST_F(UsersPuzzle, ItsFormatReadsWhatItsGeneratorWrites) {
    const Family& family = kernel().families.front();
    const std::string text =
        generate_text(kernel(), {&family, resolve(family, {{"size", "5"}})}, "mine");
    EXPECT_EQ(text, "# mine generate subsets --family sized --set size=5 --seed 1 --index 0\n5\n");
    const Instance instance = read_instance(kernel(), text, "a file");
    const Question question{kernel(), instance, Goal::count};
    EXPECT_EQ(answer_text(question, solve(question, kernel().strategies[0], {})), "32");
    EXPECT_THAT([&] { read_instance(kernel(), "five", "a file"); }, refuses("a file: "));
}

TEST_F(UsersPuzzle, MistakesInRegisteringAreNamed) {
    const auto nothing = [](const Parameters&, Random&) { return 0; };
    EXPECT_THAT([&] { registry.add<int>("subsets", "", Goal::count); }, refuses("already"));
    EXPECT_THAT([&] { registry.extend<long>("subsets"); }, refuses("instance type"));
    EXPECT_THAT([&] { puzzle.strategy<Subsets>("plain", ""); }, refuses("already"));
    EXPECT_THAT([&] { puzzle.strategy<Subsets>("x", "", {Goal::best}); }, refuses("objective"));
    EXPECT_THAT([&] { puzzle.family("x", {{"seed", 1, 1, 1}}, nothing); }, refuses("'seed'"));
    EXPECT_THAT([&] { puzzle.family("x", {{"n", 1, 2, 3}}, nothing); }, refuses("outside"));
}

TEST_F(UsersPuzzle, ARightAnswerIsReadAndSpeltPlainly) {
    EXPECT_EQ(verdict(Goal::first, " 0\t2\r\n").plain, "0 2");
    EXPECT_EQ(verdict(Goal::first, "(empty)").solutions, 1U);
    EXPECT_EQ(verdict(Goal::first, "no solution").solutions, 0U);
    EXPECT_EQ(verdict(Goal::count, "8").solutions, 8U);
    EXPECT_EQ(verdict(Goal::best, "2\n0 1").objective, 2);
}

TEST_F(UsersPuzzle, WrongAnswersSayWhy) {
    EXPECT_THAT(verdict(Goal::first, "0 3").fault, Optional(HasSubstr("verifier")));
    EXPECT_THAT(verdict(Goal::first, "0 x").fault, Optional(HasSubstr("not an answer")));
    EXPECT_THAT(verdict(Goal::best, "3\n0 1").fault, Optional(HasSubstr("worth 2")));
    EXPECT_THAT(verdict(Goal::best, "3\nno solution").fault, Optional(HasSubstr("not an answer")));
    puzzle.verifier([](int /*size*/, const Solution& set) { return set.at(2) > 0; });
    EXPECT_THAT(verdict(Goal::first, "0").fault, Optional(HasSubstr("it threw")));
}

TEST(Fingerprint, IsCrc64Xz) { EXPECT_EQ(fingerprint("123456789"), 0x995dc9bbdf1939faU); }

TEST(Calibration, WalksTheTreeOfEveryStoredRun) { EXPECT_EQ(walk_calibration_tree(), 980250U); }

TEST(GoogleBenchmark, GetsWallTimeProcessTimeAndNodes) {
    struct Reporter : benchmark::BenchmarkReporter {
        std::map<std::string, double> nodes;
        bool ReportContext(const Context& /*context*/) override { return true; }
        void ReportRuns(const std::vector<Run>& runs) override {
            nodes[runs.front().benchmark_name()] = runs.front().counters.at("nodes");
        }
    } reporter;
    register_benchmarks("count", Subsets{6});
    register_benchmarks("first", Subsets{6}, find_first<Subsets>, {{.threads = 2}});
    benchmark::RunSpecifiedBenchmarks(&reporter, "count/sequential|first");
    const std::map<std::string, double> expected{
        {"count/sequential/process_time/real_time", 64},
        {"first/steal/threads:2/process_time/real_time", 1}};
    EXPECT_EQ(reporter.nodes, expected);
}

}  // namespace
}  // namespace coppice::bench
