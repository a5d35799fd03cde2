#include <coppice/parallel/core/guide.hpp>
#include <coppice/parallel/core/memory.hpp>
#include <coppice/parallel/errors.hpp>

namespace coppice::detail {
namespace {

class Signer final : public Guide {
public:
    using Time = std::chrono::steady_clock;

    Signer(const Incumbent& frozen, std::uint64_t nodes, std::optional<Time::time_point> deadline)
        : most_nodes_(nodes), deadline_(deadline) {
        incumbent = &frozen;
    }

    Signature sign(const Task& task) {
        try {
            task.trace(*this);
        } catch (const NotReplayable&) {
            throw;
        } catch (const std::bad_alloc&) {
            throw;
        } catch (...) {
            add(UINT64_MAX);  // the search will meet this error itself, unless it ends before
        }
        return signature_;
    }

private:
    static constexpr std::uint64_t most_left_over = 4096;
    static constexpr std::uint64_t fewest_nodes = 8;

    Turn meet(const Spot& spot) override {
        add(2 * spot.depth());
        if (signature_.nodes < most_nodes_ && !is_late()) {
            ++signature_.nodes;
            return Turn::peek;
        }
        return ++signature_.left_over < most_left_over ? Turn::skip : Turn::stop;
    }

    void see_solution(const Spot& /*spot*/, std::uint64_t worth) override {
        add(1);
        add(worth);
    }

    bool is_late() const {
        return deadline_ && signature_.nodes >= fewest_nodes && Time::now() >= *deadline_;
    }
    void add(std::uint64_t word) {
        signature_.hash = (signature_.hash + word + 1) * 0x9e3779b97f4a7c15;
        signature_.hash ^= signature_.hash >> 32;
    }

    const std::uint64_t most_nodes_;
    const std::optional<Time::time_point> deadline_;
    Signature signature_;
};

int nodes_near_the_root(Search& search) {
    struct Counter final : Guide {
        int met = 0;
        Turn meet(const Spot& /*spot*/) override { return ++met < 4 ? Turn::peek : Turn::stop; }
    } counter;
    try {
        search.root()->trace(counter);
    } catch (...) {
        // The search will meet this error itself, unless it ends before.
    }
    return counter.met;
}

}  // namespace

std::optional<Signature> signature_of(const Search& search, const Task& task, std::uint64_t nodes,
                                      std::optional<std::chrono::nanoseconds> time) {
    Incumbent frozen;
    frozen.set(search.findings.incumbent.score());
    const auto deadline = time ? std::optional(Signer::Time::now() + *time) : std::nullopt;
    try {
        const Signature first = Signer(frozen, nodes, deadline).sign(task);
        if (Signer(frozen, first.nodes, {}).sign(task).hash == first.hash) return first;
    } catch (const NotReplayable&) {
        // The path to the task's nodes has changed already.
    }
    return std::nullopt;
}

std::string memory_forbids(const std::string& purpose) {
    return "walking the same nodes twice gave different results, so " + purpose +
           " would give a wrong answer. The likely causes: the problem remembers the states that "
           "it has seen; its undo is incomplete, or leaves a list in another order; or the order "
           "of its children depends on history or chance. Make the children depend only on the "
           "node, and give the problem a merge_key in place of its own table; or search on the "
           "engine sequential with no checkpoint or forecast";
}

void require_no_memory(Search& search, const std::string& purpose) {
    if (signature_of(search, *search.root(), 2048, std::chrono::milliseconds(1))) return;
    throw BadRequest(memory_forbids(purpose));
}

bool shrinks_when_walked(Search& search) {
    const int first = nodes_near_the_root(search);
    return nodes_near_the_root(search) < first;
}

}  // namespace coppice::detail
