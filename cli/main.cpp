#include <coppice/cli/run_cli.hpp>

int main(int argc, char** argv) {
    return coppice::run_cli(argc, argv, coppice::built_in_registry());
}
