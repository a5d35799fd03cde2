#include <coppice/parallel/analysis/joined_sampler.hpp>

#include <algorithm>

namespace coppice::detail {
namespace {

class JoinedSampler final : public Sampler {
public:
    explicit JoinedSampler(std::vector<std::unique_ptr<Sampler>> parts)
        : parts_(std::move(parts)) {}

    std::size_t size() const override {
        std::size_t size = 0;
        for (const auto& part : parts_) size += part->size();
        return size;
    }

    std::unique_ptr<Sampler> only(std::span<const std::size_t> positions) const override {
        std::vector<std::unique_ptr<Sampler>> kept;
        std::size_t first = 0;
        for (const auto& part : parts_) {
            const std::size_t end = first + part->size();
            std::vector<std::size_t> own;
            for (; !positions.empty() && positions.front() < end;
                 positions = positions.subspan(1)) {
                own.push_back(positions.front() - first);
            }
            if (!own.empty()) kept.push_back(part->only(own));
            first = end;
        }
        return join_samplers(std::move(kept));
    }

    std::uint64_t descend() override {
        std::uint64_t worth = 0;
        for (const auto& part : parts_) worth += part->descend();
        return worth;
    }

    bool sift(const Sieve& sieve) const override {
        return std::ranges::all_of(parts_, [&](const auto& part) { return part->sift(sieve); });
    }

private:
    std::vector<std::unique_ptr<Sampler>> parts_;
};

}  // namespace

std::unique_ptr<Sampler> join_samplers(std::vector<std::unique_ptr<Sampler>> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    return std::make_unique<JoinedSampler>(std::move(parts));
}

}  // namespace coppice::detail
