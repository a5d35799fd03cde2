// Suites, and the harness's own small formats: a recipe, and an outside program's answer.
#include <coppice/base/decode.hpp>
#include <coppice/bench/solving/verify.hpp>
#include <coppice/bench/suite/suite.hpp>
#include <coppice/cli/run_cli.hpp>

#include <stdexcept>

namespace {

using namespace coppice;

Registry registry_with_a_recipe_puzzle() {
    Registry registry = built_in_registry();
    registry.add<int>("plain", "", Goal::best)
        .family("sized", {{"n", 1, 0, 9}},
                [](const Parameters& given, Random&) { return given.integer("n"); });
    return registry;
}

template <class Parse>
void refuses_or_reads(Parse parse) {
    try {
        parse();
    } catch (const std::invalid_argument&) {
        return;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Registry registry = registry_with_a_recipe_puzzle();
    const detail::Kernel& plain = bench::find_kernel(registry, "plain");
    const std::string bytes(reinterpret_cast<const char*>(data), size);

    // With `files`, random patterns would read all over the machine.
    if (bytes.find("files") == std::string::npos) {
        refuses_or_reads([&] {
            bench::read_suite(registry, {decode_text(bytes, "fuzz"), "fuzz", "fuzz", "."});
        });
    }
    refuses_or_reads([&] { read_instances(plain, bytes, "fuzz"); });
    for (const Goal goal : {Goal::count, Goal::first, Goal::best, Goal::all}) {
        bench::verify({plain, detail::Instance(1), goal}, bytes);
        bench::verify_output({plain, detail::Instance(1), goal}, bytes);
    }
    return 0;
}
