// Whom `solve`, `estimate` and `predict` blame for an exception, and with which exit status.
#include <coppice/cli/run_cli.hpp>

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <stdexcept>

namespace {

using namespace coppice;

struct Word {
    int bits = 0;
};

struct Words {
    using Node = int;
    Word word;

    Node root() const { return 0; }
    bool is_solution(Node bits) const { return bits == word.bits; }
    Solution solution(Node bits) const { return {bits}; }
    void expand(Node bits, auto&& child) const {
        for (int bit = 0; bit < 2; ++bit) child(bits + 1);
    }
};

template <class Error>
struct Throws : Words {
    explicit Throws(const Word& given) : Words{given} {}
    bool is_solution(Node /*bits*/) const { throw Error("no luck"); }
};

struct ThrowsAtOnce : Words {
    explicit ThrowsAtOnce(const Word& given) : Words{given} {
        throw std::invalid_argument("no luck");
    }
};

struct Heavy : Words {
    explicit Heavy(const Word& given) : Words{given} {}
    std::uint64_t weight(Node /*bits*/) const { return std::uint64_t{1} << 63; }
};

struct Vast : Heavy {
    explicit Vast(const Word& given) : Heavy({given.bits + 60}) {}
    Node merge_key(Node bits) const { return bits; }
};

Registry faulty_puzzles() {
    const auto generate = [](const Parameters& given, Random&) {
        return Word{given.integer("bits")};
    };
    Registry registry;
    registry.add<Word>("words", "", Goal::count)
        .strategy<Words>("plain", "")
        .strategy<Throws<std::invalid_argument>>("invalid", "")
        .strategy<Throws<std::overflow_error>>("overflow", "")
        .strategy<Throws<const char*>>("text", "")
        .strategy<ThrowsAtOnce>("set-up", "")
        .strategy<Heavy>("heavy", "")
        .strategy<Vast>("vast", "")
        .family("length", {{"bits", 14, 1, 60}}, generate);
    registry.add<Word>("picky", "", Goal::first)
        .strategy<Words>("plain", "", {Goal::first})
        .verifier([](const Word&, const Solution& solution) { return solution.at(1) == 0; })
        .family("length", {{"bits", 3, 1, 60}}, generate);
    return registry;
}

[[noreturn]] void run_command(const std::string& line, const char* output) {
    std::istringstream stream("faulty " + line + " --seed 1");
    std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    std::vector<char*> arguments;
    arguments.reserve(words.size());
    for (std::string& word : words) arguments.push_back(word.data());
    if (std::freopen(output, "w", stdout) == nullptr) std::abort();
    std::_Exit(run_cli(static_cast<int>(arguments.size()), arguments.data(), faulty_puzzles()));
}

void expect_exit(const std::string& line, int status, const std::string& says,
                 const char* output = "/dev/null") {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(run_command(line, output), testing::ExitedWithCode(status), says) << line;
}

TEST(Blame, WhateverAStrategyThrowsIsAFinding) {
    for (const std::string command : {"solve", "estimate", "predict"}) {
        const std::string line = command + " words --strategy ";
        expect_exit(line + "invalid", 1, "strategy 'invalid' threw: no luck");
        expect_exit(line + "overflow", 1, "strategy 'overflow' threw: no luck");
        expect_exit(line + "set-up", 1, "strategy 'set-up' threw: no luck");
        expect_exit(line + "text", 1, "strategy 'text' threw: .* not a std::exception");
    }
}

TEST(Blame, AVerifierThatThrowsIsAFinding) { expect_exit("solve picky", 1, "verifier.*threw"); }

TEST(Blame, AFailedWriteInsideASearchIsNoFinding) {
    expect_exit("solve words --strategy plain --goal all", 2, "cannot write", "/dev/full");
}

TEST(Blame, ACountThatOverflowsIsNoFindingAndItsTreeStillHasASize) {
    expect_exit("solve words --strategy vast", 2, "too many to count");
    const char* const no_error = "^(==[0-9]+==WARNING: ASan[^\n]*\n)?$";
    expect_exit("estimate words --strategy heavy", 0, no_error);
    expect_exit("predict words --strategy heavy", 0, no_error);
}

TEST(Blame, EstimateSaysWhenNoStrategyCounts) {
    expect_exit("estimate picky", 2, "picky has no strategy that offers the goal 'count'");
}

}  // namespace
