#include <coppice/cli/run_cli.hpp>

#include "rulers.hpp"

int main(int argc, char** argv) {
    const std::vector goals{coppice::Goal::best};
    coppice::Registry registry;
    registry.add<Order>("golomb", "The shortest Golomb ruler", coppice::Goal::best)
        .strategy<Rulers<one_each>>("one-each", "Each missing mark adds at least 1", goals)
        .strategy<Rulers<all_different>>("all-different", "The gaps left all differ", goals)
        .strategy<Rulers<least_unused>>("least-unused", "And none is a distance in use", goals)
        .family("order", {{.name = "marks", .default_value = 8, .least = 2, .most = 14}},
                [](const auto& given, coppice::Random&) { return Order{given.integer("marks")}; })
        .verifier(is_golomb);
    return coppice::run_cli(argc, argv, registry);
}
