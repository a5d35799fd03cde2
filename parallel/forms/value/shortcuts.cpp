#include <coppice/parallel/forms/value/shortcuts.hpp>

namespace coppice::detail {

Shortcuts::Shortcuts(const Search& search) : search_(search), terms_(terms_for(search)) {}

// A recursion gains tens of percent on a cursor, and vectors gain several times.
Shortcuts::Terms Shortcuts::terms_for(const Search& search) {
    if (search.plan().is_eager) return {1, 0, 0};
    const bool has_vectors =
        search.traits().has_vectors && search.plan().vectors != VectorPath::none;
    return has_vectors ? Terms{512, 32, 4} : Terms{512, 256, 16};
}

Findings& Shortcuts::fresh_findings() {
    findings_.counts_wide = search_.findings.counts_wide;
    findings_.horizon = search_.findings.horizon;
    findings_.incumbent.set(search_.findings.incumbent.score());
    return findings_;
}

std::optional<Counts> Shortcuts::attempt(Task& subtree, Pacer& engine, std::uint64_t nodes) {
    engine_ = &engine;
    nodes_before_ = nodes;
    const std::uint64_t first_slice = slices_;
    last_slice_ = first_slice + longest_attempt;
    Walked walked = subtree.advance(*this);
    if (walked.has_ended() || subtree.extent().has_work) {
        wasted_slices_ += slices_ - first_slice;
        return std::nullopt;
    }
    --walked.counts.nodes;
    return walked.counts;
}

Grant Shortcuts::refuel(Request request) noexcept {
    if (request.stride > 0 && slices_++ >= last_slice_) return {0, Pause::for_good};
    request.tentative = std::exchange(request.nodes, nodes_before_);
    request.heeds = Pause::to_halt;
    const Grant grant = engine_->refuel(std::move(request));
    return grant.pause == Pause::none ? grant : Grant{0, Pause::for_good};
}

}  // namespace coppice::detail
