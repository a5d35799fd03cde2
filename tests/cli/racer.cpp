// A user's program before and after a change: built with and without RACER_IS_NEW.
#include <coppice/cli/run_cli.hpp>

#include <thread>

namespace {

#ifdef RACER_IS_NEW
constexpr bool is_new = true;
#else
constexpr bool is_new = false;
#endif

struct Comb {
    int teeth = 0;
};

enum class Habit { steady, longer, sleepy, loses_one, crashes, endless };

// Each tooth is a solution. The new build has the habit.
template <Habit habit>
struct Teeth {
    using Node = int;
    Comb comb;

    Node root() const {
        if (is_new && habit == Habit::sleepy)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        if (is_new && habit == Habit::crashes) std::abort();
        return 0;
    }
    bool is_solution(Node node) const { return node > 0; }

    // The old build takes 0.3 s.
    void nap(Node node, auto& child) const {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (is_new || node > -30) child(node - 1);
    }
    void expand(Node node, auto&& child) const {
        if (habit == Habit::endless) return nap(node, child);
        if (node != 0) return;
        for (int tooth = is_new && habit == Habit::loses_one ? 2 : 1; tooth <= comb.teeth; ++tooth)
            child(tooth);
        if (!is_new || habit != Habit::longer) return;
        for (int dead_end = 1; dead_end <= comb.teeth / 25; ++dead_end) child(-dead_end);
    }
};

struct Tuned : Teeth<Habit::steady> {
    struct Rules {
        int width =
            coppice::strategy_option(coppice::IntegerParameter{"width", is_new ? 3 : 2, 1, 9, ""});
#ifdef RACER_IS_NEW
        coppice::PruningRule added{"added", ""};
#endif
    } rules{};

    explicit Tuned(Comb given) : Teeth{given} {}
};

Comb make_comb(const coppice::Parameters& given, coppice::Random& random) {
    return {given.integer("teeth") + random.between(0, 999)};
}

}  // namespace

int main(int argc, char** argv) {
    coppice::Registry registry;
    registry.add<Comb>("comb", "Count the teeth", coppice::Goal::count)
        .strategy<Teeth<Habit::steady>>("steady", "")
        .strategy<Teeth<Habit::longer>>("longer", "")
        .strategy<Teeth<Habit::sleepy>>("sleepy", "")
        .strategy<Teeth<Habit::loses_one>>("loses-one", "")
        .strategy<Teeth<Habit::crashes>>("crashes", "")
        .strategy<Teeth<Habit::endless>>("endless", "")
        .strategy<Tuned>("tuned", "")
        .strategy<Teeth<Habit::steady>>(is_new ? "only-new" : "only-old", "")
        .family("teeth", {{"teeth", 2000, 1, 100'000}}, make_comb);
    registry.add<Comb>("broken", "The change broke the baseline itself", coppice::Goal::count)
        .strategy<Teeth<Habit::loses_one>>("textbook", "")
        .strategy<Teeth<Habit::loses_one>>("clever", "")
        .family("teeth", {{"teeth", 2000, 1, 100'000}}, make_comb);
    return coppice::run_cli(argc, argv, registry);
}
