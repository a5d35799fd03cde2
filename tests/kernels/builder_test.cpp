// A user's puzzle, defined through public names only, gets all that a built-in one has.
#include <coppice/kernels/instances.hpp>

#include "puzzles.hpp"

#include <gmock/gmock.h>

#include <iterator>

namespace coppice::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Its solutions are the multiples of `step` below the limit.
struct Multiples {
    using Node = int;
    int limit;
    int step = 1;

    Node root() const { return -1; }
    bool is_solution(Node node) const { return node >= 0; }
    void expand(Node /*node*/, auto&& child) const {
        for (int value = 0; value < limit; value += step) child(value);
    }
    int objective(Node node) const { return node; }
    Solution solution(Node node) const { return {node}; }
};

int limit_of(const Parameters& given, Random& /*random*/) { return given.integer("limit"); }
std::string write_limit(int limit) { return std::to_string(limit); }

class Builder : public ::testing::Test {
protected:
    Puzzle built() const { return {kernels_of(registry).front()}; }
    detail::Family family() const { return built().families.back(); }
    Settings resolved(const std::string& given) const {
        return resolve(family(), settings_of(given));
    }

    Registry registry;
    coppice::Puzzle<int> mine =
        registry.add<int>("mine", "", Goal::count).strategy<Multiples>("plain", "");
};

struct Declared {
    int size = parameter("size", 4, 1, 9, "of the list");
    double share = parameter("share", 0.5, 0, 1);
    std::string order = parameter("order", "up", {"up", "down"});
    int drawn;

    explicit Declared(Random& random) : drawn(random.between(0, 1'000'000)) {}
};

TEST_F(Builder, AnInstanceMayDeclareItsOwnParameters) {
    registry.add<Declared>("declared", "", Goal::count).family("own");
    const Puzzle kernel{kernels_of(registry).back()};
    EXPECT_EQ(resolve(kernel.families[0], {}), settings_of("size=4 share=0.5 order=up"));
    EXPECT_EQ(kernel.families[0].parameters[0].meaning, "of the list");
    const auto made =
        std::any_cast<Declared>(kernel.generate("own", "size=7 share=1 order=down", 3));
    EXPECT_EQ(std::tuple(made.size, made.share, made.order), std::tuple(7, 1.0, "down"));
    Random same(1, 3);
    const Declared outside(same);
    EXPECT_EQ(outside.drawn, made.drawn);
    EXPECT_EQ(outside.size, 4);
    EXPECT_THAT(refusal([&] { kernel.generate("own", "size=10"); }), HasSubstr("from 1 to 9"));
}

TEST_F(Builder, ADefaultThatFollowsAnotherParameterIsRefused) {
    struct Graph {
        int vertices = parameter("vertices", 4, 1, 9);
        int edges = parameter("edges", 2 * vertices, 0, 99);
    };
    registry.add<Graph>("graphs", "", Goal::count).family("own");
    const Puzzle kernel{kernels_of(registry).back()};
    EXPECT_THAT(refusal([&] { kernel.generate("own", "vertices=5"); }),
                HasSubstr("'edges' is declared differently"));
}

TEST_F(Builder, TakesRealAndChoiceParameters) {
    mine.family({.name = "scaled",
                 .summary = "A share of a size",
                 .parameters = {RealParameter{"share", 0.5, 0, 1, "of the size"},
                                ChoiceParameter{"size", "small", {"small", "large"}}},
                 .generate = [](const auto& given, Random&) -> int {
                     return given.real("share") * (given.text("size") == "small" ? 10 : 100);
                 }});
    EXPECT_EQ(family().summary, "A share of a size");
    EXPECT_EQ(family().parameters[0].meaning, "of the size");
    EXPECT_EQ(resolved(""), settings_of("share=0.5 size=small"));
    EXPECT_EQ(std::any_cast<int>(built().generate("scaled", "share=25e-2 size=large")), 25);
    EXPECT_THAT(refusal([&] { resolved("share=2"); }), HasSubstr("share: expected a number"));
    EXPECT_THAT(refusal([&] { resolved("size=larg"); }), HasSubstr("did you mean 'large'?"));
}

TEST_F(Builder, TakesDefaultsAndLimitsThatDependOnOtherParameters) {
    const auto twice = [](const Parameters& given) { return 2 * given.integer("n"); };
    mine.family({.name = "doubled",
                 .parameters = {IntegerParameter{
                                    .name = "limit", .least = 1, .most = 9, .default_from = twice},
                                IntegerParameter{"n", 3, 1, 9}},
                 .generate = limit_of,
                 .validate = [](const Parameters& given) {
                     if (given.integer("limit") < given.integer("n"))
                         throw std::invalid_argument("low");
                 }});
    EXPECT_EQ(family().parameters[0].default_value, "");
    EXPECT_EQ(resolved(""), settings_of("limit=6 n=3"));
    EXPECT_EQ(resolved("n=4"), settings_of("limit=8 n=4"));
    EXPECT_EQ(resolved("limit=5"), settings_of("limit=5 n=3"));
    EXPECT_EQ(refusal([&] { resolved("limit=2"); }), "low");
    EXPECT_THAT(refusal([&] { resolved("n=5"); }), HasSubstr("limit: expected an integer"));
    EXPECT_THAT(family().small_sizes,
                ElementsAre(settings_of("n=1"), settings_of("n=2"), settings_of("n=3")));
}

TEST_F(Builder, TakesAFamilysPromiseAndSizes) {
    mine.family("unknown", {{"limit", 3, 0, 9}}, limit_of);
    EXPECT_EQ(family().solvable, std::nullopt);
    mine.family({.name = "positive",
                 .parameters = {IntegerParameter{"limit", 3, 1, 9}},
                 .generate = limit_of,
                 .solvable = true,
                 .small_sizes = std::vector<Settings>{{{"limit", "7"}}}});
    EXPECT_EQ(family().solvable, true);
    EXPECT_THAT(family().small_sizes, ElementsAre(settings_of("limit=7")));
}

TEST_F(Builder, TakesAVerifierWithOrWithoutAReason) {
    mine.verifier([](const auto& limit, const auto& solution) { return solution[0] < limit; });
    EXPECT_EQ(built().verify(3, Goal::first, {2}), std::nullopt);
    EXPECT_EQ(built().verify(3, Goal::first, {3}), "it is not a valid solution");
    mine.verifier([](int limit, Goal goal, const auto& solution) -> std::optional<std::string> {
        if (goal != Goal::best && solution[0] >= limit) return "too large";
        return std::nullopt;
    });
    EXPECT_EQ(built().verify(3, Goal::first, {3}), "too large");
    EXPECT_EQ(built().verify(3, Goal::best, {3}), std::nullopt);
}

TEST_F(Builder, AnswersWithIntegersUnlessGivenAFormat) {
    EXPECT_EQ(built().write_solution(3, {1, -2}), "1 -2");
    EXPECT_EQ(built().read_solution(3, " 1\n-2 \n"), (Solution{1, -2}));
    EXPECT_EQ(built().read_solution(3, built().write_solution(3, {})), Solution{});
    EXPECT_EQ(built().read_solution(3, built().no_solution), std::nullopt);

    mine.answer_format(
        [](int /*limit*/, std::string_view text) { return Solution(1, std::ssize(text)); },
        [](int /*limit*/, const Solution& solution) { return std::string(solution[0], '*'); }, "-");
    EXPECT_EQ(built().write_solution(3, {2}), "**");
    EXPECT_EQ(built().read_solution(3, "**"), Solution{2});
    EXPECT_EQ(built().no_solution, "-");
}

TEST_F(Builder, DefaultsToTheLastStrategyUnlessOneIsNamed) {
    mine.strategy<Multiples>("counter", "", {Goal::count}).strategy<Multiples>("last", "");
    const auto default_for = [&](Goal goal) { return default_strategy(built(), goal).name; };
    EXPECT_EQ(default_for(Goal::count), "last");
    mine.default_strategy("counter");
    EXPECT_EQ(default_for(Goal::count), "counter");
    EXPECT_EQ(default_for(Goal::first), "last");
    mine.default_strategy("plain");
    EXPECT_EQ(default_for(Goal::count), "plain");
    EXPECT_EQ(default_for(Goal::first), "plain");
}

TEST_F(Builder, ComparesFirstSolutionsOnlyIfPromised) {
    EXPECT_FALSE(built().has_one_first);
    mine.same_first();
    EXPECT_TRUE(built().has_one_first);
}

TEST_F(Builder, ChoosesATreeByGoalOrByInstance) {
    mine.strategy("choosy", "", {Goal::count, Goal::best, Goal::all, Goal::first},
                  [](int limit, const SearchRequest& request) {
                      if (request.goal() == Goal::best) return request.tree<Multiples>(limit, 4);
                      return request.tree<Multiples, Goal::count, Goal::all>(limit, limit / 5 + 1);
                  });
    EXPECT_EQ(built().solve(4, Goal::count).solutions, 4);
    EXPECT_EQ(built().solve(6, Goal::all).all, (std::vector<Solution>{{0}, {2}, {4}}));
    EXPECT_EQ(built().solve(8, Goal::best).objective, 4);
    EXPECT_THAT(refusal([&] { built().solve(8, Goal::first); }), HasSubstr("cannot serve"));
}

TEST_F(Builder, ReadsSeveralInstancesFromOneFile) {
    mine.format(
        [](std::string_view text, const std::string& /*source*/) {
            std::istringstream words{std::string(text)};
            return std::vector<int>(std::istream_iterator<int>(words), {});
        },
        write_limit);
    const auto instances = read_instances(built(), "3 5", "file");
    ASSERT_EQ(instances.size(), 2);
    EXPECT_EQ(built().write(instances[1]), "5");
    EXPECT_EQ(refusal([&] { read_instance(built(), "3 5", "file"); }),
              "file: expected one instance, found 2");
    EXPECT_EQ(refusal([&] { read_instances(built(), "", "file"); }),
              "file: expected an instance, found none");
}

TEST_F(Builder, GivesAPlainReaderNoCommentsAndNamesTheSource) {
    mine.format([](const auto& text) { return std::stoi(text); }, write_limit);
    EXPECT_EQ(built().write(read_instance(built(), "# three\n3", "file")), "3");
    EXPECT_THAT(refusal([&] { read_instance(built(), "three", "file"); }), HasSubstr("file: "));
}

TEST_F(Builder, WithNoFormatAFileIsTheRecipe) {
    mine.family("sized", {{.name = "limit", .default_value = 3, .most = 9}}, limit_of);
    const Puzzle kernel = built();
    const std::string text =
        generate_text(kernel, {&find_family(kernel, {}), resolved("limit=5")}, "program");
    EXPECT_EQ(text,
              "# program generate mine --family sized --set limit=5 --seed 1 --index 0\n"
              "family = sized\nseed = 1\nindex = 0\nlimit = 5\n");
    EXPECT_EQ(std::any_cast<int>(read_instance(kernel, text, "file")), 5);
    for (const char* wrong : {"limit", "limit = 1\nlimit = 2"}) {
        EXPECT_THAT(refusal([&] { read_instance(kernel, wrong, "file"); }),
                    HasSubstr("file: expected a line 'name = value' with a new name"));
    }
}

TEST_F(Builder, NamesMistakesInADefinition) {
    const auto refusal_of = [&](const AnyParameter& parameter) {
        return refusal(
            [&] { mine.family({.name = "x", .parameters = {parameter}, .generate = limit_of}); });
    };
    EXPECT_THAT(refusal_of(RealParameter{"p", 2, 0, 1}), HasSubstr("outside 0 to 1"));
    EXPECT_THAT(refusal_of(RealParameter{"seed", 0, 0, 1}), HasSubstr("'seed'"));
    EXPECT_THAT(refusal_of(ChoiceParameter{"c", "z", {"a"}}), HasSubstr("c: unknown value 'z'"));
    EXPECT_THAT(refusal([&] { mine.default_strategy("plane"); }), HasSubstr("mean 'plain'?"));
    EXPECT_THAT(refusal([&] { mine.strategy("x", "", {}, {}); }), HasSubstr("offers no goal"));
    EXPECT_THAT(refusal([&] { registry.add<int>("mine", "", Goal::count); }), HasSubstr("already"));
    EXPECT_THAT(refusal([&] { registry.extend<long>("mine"); }), HasSubstr("instance type"));
}

}  // namespace
}  // namespace coppice::test
