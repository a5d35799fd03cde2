// failing_rank kill|throw|leave RANK: an endless search in which that rank fails.
#include <coppice/parallel/mpi/world.hpp>

#include "../problems.hpp"

#include <csignal>
#include <iostream>

namespace {

void search_until_failure(coppice::MpiWorld& world, const std::string& mishap, bool is_victim) {
    if (is_victim && mishap == "leave") throw std::runtime_error("bad input");
    world.broadcast("the input");
    const auto tree = coppice::test::endless_tree([&](int) {
        if (!is_victim) return;
        std::cerr << "about to fail\n";
        if (mishap == "kill") std::raise(SIGKILL);
        throw std::runtime_error("planted");
    });
    const coppice::Result result = coppice::count_solutions(
        tree, {.engine = coppice::Engine::mpi, .threads = 1, .cluster = &world});
    std::cout << "answer: " << result.solutions << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    coppice::MpiWorld world;
    try {
        search_until_failure(world, argv[1], world.rank() == std::stoi(argv[2]));
    } catch (const std::runtime_error& error) {
        std::cerr << std::string(error.what()) + '\n';
        return 1;
    }
}
