// Joins a problem and a goal into the Search that engines run.
#pragma once

#include <coppice/parallel/detail/member_checks.hpp>
#include <coppice/parallel/detail/value_walker.hpp>

#include <array>
#include <bit>

namespace coppice::detail {

template <Problem P, class GoalPolicy>
class TypedWire final : public Wire {
public:
    using Node = typename P::Node;

    TypedWire(const P& problem, Findings<P>& findings) : problem_(problem), findings_(findings) {}

    std::unique_ptr<Task> unpack(std::string_view nodes) override {
        std::vector<OpenNode<Node>> open;
        for (std::size_t i = nodes.size() / stride; i-- > 0;) open.push_back(read(nodes, i));
        return std::make_unique<ValueWalker<P, GoalPolicy>>(problem_, findings_, std::move(open));
    }

    std::string pack_solution() override {
        const std::scoped_lock lock(findings_.mutex);
        return findings_.solution ? bytes_of(*findings_.solution) : std::string();
    }

    void accept_solutions(std::string_view nodes) override {
        GoalPolicy goal{{&findings_}};
        for (std::size_t i = 0; i < nodes.size() / stride; ++i) {
            if (goal.take(problem_, read(nodes, i).node)) goal.publish();
        }
    }

    void divert_solutions(std::function<void(std::string_view)> sink) override {
        findings_.sink = std::move(sink);
    }

private:
    static constexpr std::size_t stride = sizeof(Node) + 1;  // see bytes_of

    static OpenNode<Node> read(std::string_view nodes, std::size_t index) {
        std::array<char, sizeof(Node)> bytes{};
        nodes.copy(bytes.data(), sizeof(Node), index * stride);
        return {std::bit_cast<Node>(bytes),
                static_cast<unsigned char>(nodes[index * stride + sizeof(Node)])};
    }

    const P& problem_;
    Findings<P>& findings_;
};

// The problem must outlive the search.
template <Problem P, template <class> class GoalPolicy>
class TypedSearch final : public Search {
public:
    TypedSearch(const P& problem, Goal goal) : problem_(problem), goal_(goal) {
        check_optional_members<P>();
    }

    Goal goal() const override { return goal_; }

    std::unique_ptr<Task> start() override {
        findings_.solution.reset();
        findings_.incumbent.set(std::nullopt);
        std::vector<OpenNode<typename P::Node>> root;
        root.push_back({problem_.root()});
        return std::make_unique<ValueWalker<P, GoalPolicy<P>>>(problem_, findings_,
                                                               std::move(root));
    }

    std::optional<std::int64_t> objective() const override { return findings_.objective(); }

    Wire* wire() override {
        if constexpr (has_wire) return &wire_.emplace(problem_, findings_);
        return nullptr;
    }

    // After a run, `solution` holds the answer if the result has solutions.
    Findings<P>& findings() { return findings_; }
    const Findings<P>& findings() const { return findings_; }

private:
    static constexpr bool has_wire =
        TravelsAsBytes<P> && std::is_trivially_copyable_v<typename P::Node>;

    const P& problem_;
    Goal goal_;
    Findings<P> findings_;
    std::optional<std::conditional_t<has_wire, TypedWire<P, GoalPolicy<P>>, bool>> wire_;
};

}  // namespace coppice::detail
