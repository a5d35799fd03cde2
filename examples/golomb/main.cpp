#include <coppice/cli/run_cli.hpp>

#include "rulers.hpp"

int main(int argc, char** argv) {
    coppice::Registry registry;
    registry.add<Order>("golomb", "The shortest Golomb ruler", coppice::Goal::best)
        .strategy<Rulers, coppice::Goal::best>("marks", "Place the marks from left to right")
        .family("order")
        .verifier(is_golomb);
    return coppice::run_cli(argc, argv, registry);
}
