// Solutions as a contestant would write them, which share nothing with Coppice. Each is right
// unless it is told to make one of its mistakes.
#pragma once

#include <string_view>

bool makes(std::string_view mistake);

void solve_magic_star();
void solve_princesses();
void solve_quento();
void solve_sign_matrix();
