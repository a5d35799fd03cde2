// The extensions for a tree whose nodes are values. All three work on the walker's open nodes.
#pragma once

#include <coppice/parallel/detail/extensions.hpp>
#include <coppice/parallel/detail/value_walker.hpp>

#include <array>
#include <bit>

namespace coppice::detail {

template <Problem P, class GoalPolicy>
class ValueSampler final : public Sampler {
public:
    ValueSampler(const P& problem, Findings<P>& findings)
        : walker_(problem, findings, only_root(problem)) {}

    std::size_t size() const override { return walker_.open_nodes().size(); }
    void descend() override { walker_.advance_level(); }

    void keep_only(std::span<const std::size_t> positions) override {
        std::vector<OpenNode<typename P::Node>> kept;
        for (const std::size_t position : positions) kept.push_back(walker_.open_nodes()[position]);
        walker_.open_nodes() = std::move(kept);
    }

private:
    ValueWalker<P, GoalPolicy> walker_;
};

// One node is entered at a time, and the change in the open nodes tells how many children it had.
template <Problem P, class GoalPolicy>
class ValueProfiler final : public Profiler {
public:
    ValueProfiler(const P& problem, Findings<P>& findings)
        : walker_(problem, findings, only_root(problem)) {}

    Step advance(Pacer& pacer, std::vector<std::uint64_t>& nodes_by_depth) override {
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

private:
    ValueWalker<P, GoalPolicy> walker_;
    std::vector<std::size_t> open_at_ = {1};  // by depth, along the current path
};

// Open nodes travel as they lie in memory, the next one first.
template <Problem P, class GoalPolicy, class Walker>
class ValueWire final : public Wire {
public:
    ValueWire(const P& problem, Findings<P>& findings) : problem_(problem), findings_(findings) {}

    std::string pack(const Task& task) override {
        const std::vector<Entry>& open = static_cast<const Walker&>(task).open_nodes();
        std::string bytes;
        for (std::size_t i = open.size(); i-- > 0;) bytes += bytes_of(open[i]);
        return bytes;
    }

    std::unique_ptr<Task> unpack(std::string_view bytes) override {
        std::vector<Entry> open;
        for (std::size_t i = bytes.size() / sizeof(Entry); i-- > 0;) open.push_back(read(bytes, i));
        return std::make_unique<Walker>(problem_, findings_, std::move(open));
    }

    std::string pack_solution() override {
        const std::scoped_lock lock(findings_.mutex);
        return findings_.solution ? std::string(bytes_of({*findings_.solution})) : std::string();
    }

    void accept_solutions(std::string_view bytes) override {
        GoalPolicy goal{{&findings_}};
        for (std::size_t i = 0; i < bytes.size() / sizeof(Entry); ++i) {
            if (goal.take(problem_, read(bytes, i).node)) goal.publish();
        }
    }

    void divert_solutions(std::function<void(std::string_view)> sink) override {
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
    const P& problem;
    Findings<P>& findings;

    ValueForm(const P& its_problem, Findings<P>& its_findings)
        : problem(its_problem), findings(its_findings) {}

    std::unique_ptr<Task> start() const { return make<Walker>(only_root(problem)); }
    std::unique_ptr<Sampler> sampler() const { return make<ValueSampler<P, GoalPolicy>>(); }
    std::unique_ptr<Profiler> profiler() const { return make<ValueProfiler<P, GoalPolicy>>(); }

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
