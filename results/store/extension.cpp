#include <coppice/base/error.hpp>
#include <coppice/base/unicode.hpp>
#include <coppice/results/store/extension.hpp>

#include <algorithm>

namespace coppice::results {
namespace {

void add_missing(auto& items, const auto& others) {
    for (const auto& other : others) {
        if (std::ranges::count(items, other) == 0) items.push_back(other);
    }
}

void keep_earlier(CaseInfo& info, const CaseInfo& earlier) {
    if (info.kernel != earlier.kernel || info.goal != earlier.goal) {
        throw UserError(
            "--extend: the case {} was {} with the goal {}; give the new one another name",
            quote(info.name), earlier.kernel, name_of(earlier.goal));
    }
    for (const auto& [what, fingerprint] : earlier.conditions.value_or(Settings())) {
        if (!info.conditions) info.conditions.emplace();
        if (info.conditions->try_emplace(what, fingerprint).first->second == fingerprint) continue;
        throw UserError(
            "--extend: the case {} was measured with other {}, so its old and new records could "
            "not be compared; undo that change, or use another name",
            quote(info.name), what);
    }
    if (info.ideas && earlier.ideas) {
        for (const Idea& idea : *earlier.ideas) {
            if (std::ranges::count(info.strategies, idea.strategy) == 0)
                info.ideas->push_back(idea);
        }
    }
    add_missing(info.strategies, earlier.strategies);
    add_missing(info.swept, earlier.swept);
}

}  // namespace

Manifest extended(const Manifest& stored, Manifest wanted) {
    wanted.earlier_sittings = stored.earlier_sittings.value_or(std::vector<Sitting>());
    wanted.earlier_sittings->push_back(
        {stored.command, stored.suite, stored.build, stored.shards.front().started});
    for (const CaseInfo& earlier : stored.cases) {
        const auto same = std::ranges::find(wanted.cases, earlier.name, &CaseInfo::name);
        same == wanted.cases.end() ? wanted.cases.push_back(earlier) : keep_earlier(*same, earlier);
    }
    return wanted;
}

}  // namespace coppice::results
