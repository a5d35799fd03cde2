// What tables and sentences say of vectors.
#include <coppice/base/json.hpp>

#include "synthetic.hpp"

namespace coppice::results::synthetic {
namespace {

using testing::HasSubstr;
using testing::Not;

// Both strategies take a second by recursion. With vectors allowed, `masks` takes an eighth.
Results run_with_simd(const std::vector<std::string>& values) {
    Results run = empty_run();
    for (const std::string& simd : values) {
        for (const std::string strategy : {"plain", "masks"}) {
            Method method = sequential(strategy);
            method.set(simd_setting, simd);
            const bool gains = strategy == "masks" && simd == "on";
            add(run, method, around(gains ? 0.125 : 1, 8, static_cast<int>(run.records.size())));
            for (Record& record : run.records) {
                if (record.method == method) record.vector_path = gains ? "avx2" : "scalar";
            }
        }
    }
    return run;
}

TEST(Simd, AVerdictSaysWhenOnlyOneSideRanOnVectors) {
    const std::string text = compare(run_with_simd({"on"}), {}, "markdown");
    EXPECT_THAT(text, HasSubstr("only masks ran on vectors"));
    EXPECT_THAT(text, HasSubstr("Only one side ran on vectors"));
    EXPECT_THAT(compare(run_with_simd({"off"})), Not(HasSubstr("vectors")));

    const auto row = parse_json(compare(run_with_simd({"on"}), {}, "json"))["comparisons"][0];
    EXPECT_EQ(row["baseline_vector_path"], "scalar");
    EXPECT_EQ(row["candidate_vector_path"], "avx2");
}

TEST(Simd, IsAnAxisWhoseBaselineIsOff) {
    const Results run = run_with_simd({"on", "off"});
    const auto rows = parse_json(compare(run, {.by = "simd"}, "json"))["comparisons"];
    ASSERT_EQ(rows.size(), 2);
    for (const auto& row : rows) {
        EXPECT_EQ(row["baseline"], "off");
        EXPECT_EQ(row["candidate"], "on");
        const double truth = row["strategy"] == "masks" ? 8 : 1;
        EXPECT_NEAR(row["speedup"].get<double>(), truth, 0.03 * truth);
    }
    const std::string overview = compare(run, {}, "markdown");
    EXPECT_THAT(overview, HasSubstr("Vectors, each strategy against itself"));
    EXPECT_THAT(overview,
                testing::ContainsRegex("With masks, simd on is [78]\\.[0-9]+× as fast as"));
}

}  // namespace
}  // namespace coppice::results::synthetic
