#include <coppice/cli/run_cli.hpp>

// The ways to write a total as a sum of so many different numbers.
struct Partitions {
    struct Instance {
        int total = coppice::parameter("total", 100, 1, 500);  // the default, the least, the most
        int terms = coppice::parameter("terms", 8, 1, 30);
    } instance;

    struct Rules {
        coppice::PruningRule room{"room", "The terms that are left must fit"};
    } rules{};

    struct Node {
        int sum, terms, last;
    };

    Node root() const { return {0, 0, 0}; }
    bool is_solution(Node n) const { return n.sum == instance.total && n.terms == instance.terms; }

    void expand(Node n, auto&& child) const {
        const int left = instance.terms - n.terms;
        for (int next = n.last + 1; left > 0 && n.sum + next <= instance.total; ++next) {
            if (rules.room.cuts([&] { return n.sum + left * next > instance.total; })) return;
            child(Node{n.sum + next, n.terms + 1, next});
        }
    }
};

int main(int argc, char** argv) { return coppice::run_cli<Partitions>(argc, argv, "partitions"); }
