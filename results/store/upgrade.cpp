#include <coppice/results/model/json.hpp>
#include <coppice/results/store/upgrade.hpp>

namespace coppice::results {
namespace {

using nlohmann::json;

void fill(json& object, const json& defaults) {
    for (const auto& field : defaults.items()) {
        if (object[field.key()].is_null()) object[field.key()] = field.value();
    }
}

void fill_method(json& method) {
    fill(method, {{"simd", "on"}, {"defaulted", json::array()}});
    if (method.contains("rules")) return;
    method["rules"] = json::array();
    for (const auto& option : method["options"].items()) {
        if (option.value() == "on" || option.value() == "off")
            method["rules"].push_back(option.key());
    }
}

void fill_search(json& search) {
    fill_method(search);
    fill(search, {{"vouched_by", "nothing"},
                  {"disputed", false},
                  {"improvements", json::array()},
                  {"proven", 0U},
                  {"nodes_repeat", false}});
}

}  // namespace

void upgrade(Stored kind, json& document, Hindsight& hindsight) try {
    if (kind == Stored::manifest) {
        fill(document, {{"earlier_sittings", json::array()}, {"other_builds", json::array()}});
        for (json& info : document["cases"]) {
            fill(info, {{"ideas", json::array()}, {"time_limit", 0U}, {"known", json::object()}});
            // Those of programs were worked out differently.
            const json limits = info["conditions"]["limits"];
            info["conditions"] = limits.is_null() ? json::object() : json{{"limits", limits}};
            hindsight.baselines[info["name"]] = info["baseline"];
        }
    } else if (kind == Stored::record && !document.contains("proven")) {
        const json voucher = document["vouched_by"];
        fill_search(document);
        const Goal goal = JsonReader{document}["goal"].as<Goal>();
        const Method method = JsonReader{document}.as<Method>();
        const bool has_solution = traits_of(goal).keeps_solution && document["solutions"] == 1;
        const bool was_verified =
            voucher.is_null() ? document["verified"] == true : voucher == "verifier";
        document["proven"] = has_solution && was_verified ? 1U : 0U;
        document["nodes_repeat"] = !method.is_parallel() || traits_of(goal).walks_whole_tree;
        if (!method.is_program() && document["iterations"].is_number()) {
            document["timed"] = document["iterations"] > 1 ? "repeated" : "once";
        }
        json& promises = hindsight.promises[document["instance"]];
        if (voucher == "known" && document["solutions"] == 0) promises["solvable"] = false;
        if (document["disputed"] == true) promises["baseline"] = "";  // it settled nothing
    } else if (kind == Stored::instance && !document.contains("references")) {
        json references =
            document["other_references"].is_null() ? json::array() : document["other_references"];
        if (document["reference"]["status"] != "stopped")
            references.insert(references.begin(), document["reference"]);
        for (json& reference : references) {
            reference["engine"] = reference["parallel"] == true ? "steal" : "sequential";
            fill_search(reference);
        }
        fill(document, hindsight.promises[document["name"]]);
        fill(document, {{"references", references},
                        {"text_fingerprint", ""},
                        {"baseline", hindsight.baselines[document["case"]]},
                        {"verifies_objective", false},
                        {"has_one_first", false},
                        {"judge_wants_first", false}});
    } else if (kind == Stored::profile) {
        for (json& timeline : document["timelines"]) fill_method(timeline);
    }
} catch (const json::exception&) {
    return;
}

}  // namespace coppice::results
