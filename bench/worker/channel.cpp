#include <coppice/base/system.hpp>
#include <coppice/bench/worker/attempts.hpp>
#include <coppice/bench/worker/channel.hpp>
#include <coppice/results/model/json.hpp>

#include <fcntl.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace coppice::bench {
namespace {

int channel = -1;

// Unbuffered, so that it survives a crash, and on a line of its own.
void send_note(std::string_view kind, Json content) {
    const std::string line = '\n' + dump({{"note", kind}, {"content", std::move(content)}}) + '\n';
    for (std::string_view rest = line; !rest.empty();) {
        rest.remove_prefix(or_throw(TEMP_FAILURE_RETRY(write(channel, rest.data(), rest.size())),
                                    "cannot report to the parent process"));
    }
}

void progress_fields(auto& progress, const auto& field) {
    field("nodes", progress.nodes);
    field("seconds", progress.seconds);
    if (!progress.forecast) return;
    field("share_done", progress.forecast->share_done);
    field("seconds_left", progress.forecast->seconds_left);
    field("least_seconds_left", progress.forecast->least_seconds_left);
    field("most_seconds_left", progress.forecast->most_seconds_left);
    field("may_end_sooner", progress.forecast->may_end_sooner);
}

SearchProgress progress_in(const JsonReader& content) {
    SearchProgress progress;
    // A time that is not finite arrives as null.
    if (content["most_seconds_left"].value.is_number())
        progress.forecast = SearchProgress::Forecast();
    progress_fields(progress, content);
    return progress;
}

}  // namespace

void open_channel(int descriptor) {
    channel =
        or_throw(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "there is no channel to a parent process");
}

void begin_step(const Step& step) { send_note("step", json_of(step)); }

void note_progress(const SearchProgress& progress) {
    Json content;
    progress_fields(progress, JsonWriter{content});
    send_note("progress", std::move(content));
}

void note_host() {
    utsname system{};
    uname(&system);
    send_note("host", system.nodename);
}

void send_reply(const Reply& reply) {
    send_note(holds_alternative<Failure>(reply) ? "failure" : "reply",
              std::visit([](const auto& one) { return json_of(one); }, reply));
}

bool Listener::hear(std::string_view line) {
    if (!line.starts_with(R"({"note":)")) return false;
    const auto note = nlohmann::json::parse(line, nullptr, false);
    if (note.is_discarded()) return false;
    const JsonReader root{note};
    const JsonReader content = root["content"];
    const auto kind = root["note"].as<std::string>();
    if (kind == "progress" && on_progress) on_progress(progress_in(content));
    if (kind == "host") hosts.insert(content.as<std::string>());
    if (kind == "failure") reply = content.as<Failure>();
    if (kind == "reply") {
        std::visit([&]<class Kind>(const Kind&) { reply = content.as<typename Kind::Reply>(); },
                   request);
    }
    if (kind != "step") return false;
    last_step = content.as<Step>();
    ++steps;
    return true;
}

Exit Listener::run(Launch launch, const std::stop_token& stop) {
    launch.on_line = [this](std::string_view line) { return hear(line); };
    return run_attempt(launch, stop);
}

}  // namespace coppice::bench
