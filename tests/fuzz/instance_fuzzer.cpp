// The first byte, a digit, picks a kernel. The rest is an instance file and then, after a byte 1,
// an answer.
#include "../kernels/puzzles.hpp"

#include <cstdlib>

namespace {

using coppice::Goal;
using coppice::test::Puzzle;
using coppice::test::refusal;

void require(bool holds) {
    if (!holds) std::abort();
}

void try_answer(const Puzzle& kernel, const coppice::detail::Instance& instance,
                const std::string& answer) {
    std::optional<coppice::Solution> solution;
    refusal([&] { solution = kernel.read_solution(instance, answer); });
    if (!solution || (kernel.verify && kernel.verify(instance, Goal::best, *solution))) return;
    if (kernel.objective) kernel.objective(instance, *solution);
    require(kernel.read_solution(instance, kernel.write_solution(instance, *solution)) == solution);
}

// Whatever can be read must be safe to search, though perhaps not to the end.
void try_search(const Puzzle& kernel, const coppice::detail::Instance& instance) {
    if (!kernel.verify) return;
    const coppice::Options briefly = {.engine = coppice::Engine::sequential, .node_limit = 100};
    const Goal goal = kernel.goal_with_one_answer();
    if (goal == Goal::first) kernel.solve(instance, Goal::count, "", briefly);
    const auto solution = kernel.solve(instance, goal, "", briefly).solution;
    require(!solution || !kernel.verify(instance, goal, *solution));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const std::vector<Puzzle>& kernels = coppice::test::puzzles();
    const Puzzle& kernel = kernels[static_cast<std::uint8_t>(data[0] - '0') % kernels.size()];
    const std::string bytes(data + 1, data + size);
    const std::size_t split = bytes.find('\1');

    coppice::detail::Instance instance;
    const std::string error = refusal([&] {
        const std::string file = bytes.substr(0, split);
        instance = kernel.parse(kernel.binary_as_text ? kernel.binary_as_text(file, "file") : file);
    });
    if (!instance.has_value()) {
        require(error.starts_with("file:"));
        return 0;
    }
    const std::string written = kernel.write(instance);
    require(kernel.write(kernel.parse(written)) == written);
    if (split != std::string::npos) try_answer(kernel, instance, bytes.substr(split + 1));
    try_search(kernel, instance);
    return 0;
}
