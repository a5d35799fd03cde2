// The extensions for a tree whose nodes are values. All work on the walker's open nodes.
// They are compiled for every problem and goal, so what is seldom called is marked cold.
#pragma once

#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/detail/value_walker.hpp>

#include <array>
#include <bit>

namespace coppice::detail {

template <Problem P, class GoalPolicy, class Walker>
class ValueList final : public NodeList {
public:
    using Node = typename P::Node;
    using OpenNodes = std::vector<OpenNode<Node>>;

    ValueList(const P& problem, Findings<P>& findings, OpenNodes open)
        : problem_(problem), findings_(findings), open_(std::move(open)) {}

    std::size_t size() const override { return open_.size(); }

    [[gnu::cold]] std::unique_ptr<Sampler> only(
        std::span<const std::size_t> positions) const override {
        OpenNodes kept;
        for (std::size_t i = positions.size(); i-- > 0;) kept.push_back(at(positions[i]));
        return list_of(std::move(kept));
    }

    std::uint64_t descend() override {
        ValueWalker<P, GoalPolicy> walker(problem_, findings_, std::move(open_));
        walker.advance_level();
        open_ = std::move(walker.open_nodes());
        return walker.solutions();
    }

    Walked walk(std::size_t position, Pacer& pacer, std::optional<std::int64_t> incumbent,
                bool is_replay) const override {
        Findings<P> own;
        own.set_incumbent(incumbent ? incumbent : findings_.initial_bound);
        if constexpr (std::same_as<GoalPolicy, AllGoal<P>>) {
            own.on_solution = [this, is_replay](const Node& node) {
                if (!is_replay) offer(node);
            };
        }
        ValueWalker<P, GoalPolicy> walker(problem_, own, {at(position)});
        Walked walked;
        try {
            walked.is_hit = walker.advance(pacer) == Step::hit;
        } catch (...) {
            walked.error = std::current_exception();
        }
        walked.nodes = walker.nodes();
        walked.solutions = walker.solutions();
        walker.publish();
        OpenNodes& rest = walker.open_nodes();
        walked.found = own.solution.has_value();
        if (walked.found) rest.insert(rest.begin(), {std::move(*own.solution)});
        if (!rest.empty()) walked.rest = list_of(std::move(rest));
        return walked;
    }

    std::unique_ptr<Task> task(std::size_t position) const override {
        return std::make_unique<Walker>(problem_, findings_, OpenNodes{at(position)});
    }

    void publish(std::size_t position) const override { offer(at(position).node); }

    bool has_vector_walker() const override {
        return !std::same_as<Walker, ValueWalker<P, GoalPolicy>>;
    }

private:
    const OpenNode<Node>& at(std::size_t position) const { return open_.rbegin()[position]; }

    std::unique_ptr<NodeList> list_of(OpenNodes open) const {
        return std::make_unique<ValueList>(problem_, findings_, std::move(open));
    }

    void offer(const Node& solution) const {
        GoalPolicy goal{{&findings_}};
        if (goal.take(problem_, solution)) goal.publish();
    }

    const P& problem_;
    Findings<P>& findings_;
    OpenNodes open_;
};

// One node is entered at a time, and the change in the open nodes tells how many children it had.
template <Problem P, class GoalPolicy>
class ValueProfiler final : public Profiler {
public:
    ValueProfiler(const P& problem, Findings<P>& findings)
        : walker_(problem, findings, only_root(problem)) {}

    [[gnu::cold]] Step advance(Pacer& pacer, std::vector<std::uint64_t>& nodes_by_depth) override {
        Step step = Step::paused;
        for (Fuel fuel = 0; step == Step::paused; --fuel) {
            if (fuel == 0) fuel = pacer.refuel();
            if (fuel == 0) break;
            while (open_at_.back() == 0) open_at_.pop_back();
            --open_at_.back();
            if (nodes_by_depth.size() < open_at_.size()) nodes_by_depth.push_back(0);
            ++nodes_by_depth[open_at_.size() - 1];

            const std::size_t others = walker_.open_nodes().size() - 1;
            step = advance_by(walker_, 1);
            open_at_.push_back(walker_.open_nodes().size() - others);
        }
        return step;
    }

    std::size_t depth() const override { return open_at_.size() - 1; }

private:
    ValueWalker<P, GoalPolicy> walker_;
    std::vector<std::size_t> open_at_ = {1};  // by depth, along the current path
};

// Open nodes travel as they lie in memory, the next one first.
template <Problem P, class GoalPolicy, class Walker>
class ValueWire final : public Wire {
public:
    ValueWire(const P& problem, Findings<P>& findings) : problem_(problem), findings_(findings) {}

    [[gnu::cold]] std::string pack(const Task& task) override {
        const std::vector<Entry>& open = static_cast<const Walker&>(task).open_nodes();
        std::string bytes;
        for (std::size_t i = open.size(); i-- > 0;) bytes += bytes_of(open[i]);
        return bytes;
    }

    [[gnu::cold]] std::unique_ptr<Task> unpack(std::string_view bytes) override {
        std::vector<Entry> open;
        for (std::size_t i = bytes.size() / sizeof(Entry); i-- > 0;) open.push_back(read(bytes, i));
        return std::make_unique<Walker>(problem_, findings_, std::move(open));
    }

    [[gnu::cold]] std::string pack_solution() override {
        const std::scoped_lock lock(findings_.mutex);
        return findings_.solution ? std::string(bytes_of({*findings_.solution})) : std::string();
    }

    void accept_solutions(std::string_view bytes) override {
        GoalPolicy goal{{&findings_}};
        for (std::size_t i = 0; i < bytes.size() / sizeof(Entry); ++i) {
            if (goal.take(problem_, read(bytes, i).node)) goal.publish();
        }
    }

    [[gnu::cold]] void divert_solutions(std::function<void(std::string_view)> sink) override {
        findings_.sink = nullptr;
        if (sink) findings_.sink = [sink](const Node& node) { sink(bytes_of({node})); };
    }

private:
    using Node = typename P::Node;
    using Entry = OpenNode<Node>;

    static std::string_view bytes_of(const Entry& entry) {
        return {reinterpret_cast<const char*>(std::addressof(entry)), sizeof(Entry)};
    }

    static Entry read(std::string_view bytes, std::size_t index) {
        std::array<char, sizeof(Entry)> entry{};
        bytes.copy(entry.data(), sizeof(Entry), index * sizeof(Entry));
        return std::bit_cast<Entry>(entry);
    }

    const P& problem_;
    Findings<P>& findings_;
};

template <Problem P, class GoalPolicy, class Walker = ValueWalker<P, GoalPolicy>>
struct ValueForm {
    using List = ValueList<P, GoalPolicy, Walker>;

    const P& problem;
    Findings<P>& findings;

    ValueForm(const P& its_problem, Findings<P>& its_findings)
        : problem(its_problem), findings(its_findings) {}

    std::unique_ptr<Task> start() const { return make<Walker>(only_root(problem)); }
    std::unique_ptr<Profiler> profiler() const { return make<ValueProfiler<P, GoalPolicy>>(); }
    std::unique_ptr<NodeList> root_list() const { return make<List>(only_root(problem)); }

    std::unique_ptr<Sampler> sampler(const Task& task) const {
        return make<List>(static_cast<const ValueTask<typename P::Node>&>(task).open_nodes());
    }

    std::unique_ptr<Wire> wire() const {
        if constexpr (TravelsAsBytes<P> && std::is_trivially_copyable_v<typename P::Node>) {
            return make<ValueWire<P, GoalPolicy, Walker>>();
        }
        return nullptr;
    }

    template <class T>
    std::unique_ptr<T> make(auto... more) const {
        return std::make_unique<T>(problem, findings, std::move(more)...);
    }
};

}  // namespace coppice::detail
