// Usage: contestant PUZZLE MISTAKE
#include "solutions.hpp"

namespace {
std::string_view chosen_mistake;
}

bool makes(std::string_view mistake) { return mistake == chosen_mistake; }

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::string_view puzzle = argv[1];
    chosen_mistake = argv[2];
    if (puzzle == "magic-star") solve_magic_star();
    if (puzzle == "princesses") solve_princesses();
    if (puzzle == "quento") solve_quento();
    if (puzzle == "sign-matrix") solve_sign_matrix();
}
