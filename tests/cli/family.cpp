// An outside program of several processes, which counts the solutions of 8 queens.
//   shared    three children share the parent's 100 MiB
//   own       three children hold 60 MiB each
//   unreaped  a child holds 60 MiB and works for 0.3 s, and nobody waits for it
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <string_view>

namespace {

void hold(std::size_t mebibytes) {
    const std::size_t bytes = mebibytes << 20;
    std::memset(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1,
                bytes);
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view mode = argv[argc - 1];
    std::array<int, 2> ready{};
    if (pipe(ready.data()) != 0) return 1;
    if (mode == "shared") hold(100);
    const int children = mode == "unreaped" ? 1 : 3;
    for (int child = 0; child < children; ++child) {
        if (fork() != 0) continue;
        if (mode != "shared") hold(60);
        while (mode == "unreaped" && std::clock() < CLOCKS_PER_SEC * 3 / 10) continue;
        if (write(ready[1], "", 1) == 1) pause();
        _exit(1);
    }
    for (int child = 0; child < children; ++child) {
        if (char byte = 0; read(ready[0], &byte, 1) != 1) return 1;
    }
    if (mode != "unreaped") sleep(2);  // long enough to be sampled on a busy machine
    std::puts("92");
}
