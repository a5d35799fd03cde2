#include <coppice/results/limits.hpp>
#include <coppice/results/plots/gallery.hpp>
#include <coppice/results/report.hpp>
#include <coppice/results/store/files.hpp>
#include <coppice/results/tables/case_section.hpp>
#include <coppice/results/tables/text.hpp>
#include <coppice/results/units.hpp>
#include <coppice/results/warnings.hpp>

#include <fmt/format.h>

#include <map>

namespace coppice::results {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view page_template =
#include <report_template.inc>
    ;

// In one pass, so that a {{slot}} in a user's text is never filled.
std::string filled(std::string_view page, const std::map<std::string_view, std::string>& slots) {
    std::string result;
    for (std::size_t open = 0; (open = page.find("{{")) != std::string_view::npos;) {
        const std::size_t close = page.find("}}", open);
        result.append(page.substr(0, open))
            .append(slots.at(page.substr(open + 2, close - open - 2)));
        page.remove_prefix(close + 2);
    }
    return result.append(page);
}

// The figures of one page share its ids, so each gets a prefix. Only tags change, never text.
std::string inline_svg(std::string_view svg, const std::string& prefix) {
    std::string result;
    for (std::size_t at = svg.find("<svg"); at < svg.size();) {
        const std::size_t end = std::min(svg.find('>', at), svg.size());
        std::string tag(svg.substr(at, end - at));
        for (const std::string_view start : {" id=\"", " id='", "href='#", "href=\"#", "url(#"}) {
            const std::size_t found = tag.find(start);
            if (found != std::string::npos) tag.insert(found + start.size(), prefix);
        }
        at = svg.find('<', end);
        result.append(tag).append(svg.substr(end, at - end));
    }
    return result;
}

std::string figures_html(const Study& study, const std::vector<Image>& images) {
    std::string html;
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (images[i].study != &study) continue;
        const std::string svg = read_file(images[i].file, max_whole_file_bytes);
        html += fmt::format(
            "<figure class=\"{}\"><div "
            "class=\"scrolls\">{}</div><figcaption>{}</figcaption></figure>\n",
            images[i].kind, inline_svg(svg, fmt::format("f{}-", i)), html_text(images[i].caption));
    }
    return "<div class=\"figures\">\n" + html + "</div>\n";
}

std::string list_html(const std::vector<std::string>& items, std::string_view style) {
    std::string html;
    for (const std::string& item : items) html += "<li>" + html_text(item) + "</li>\n";
    return items.empty() ? "" : fmt::format("<ul class=\"{}\">\n{}</ul>\n", style, html);
}

std::string case_html(const Section& section, std::size_t number, const std::string& figures) {
    std::string html = fmt::format(
        "<h2 id=\"case-{}\">{}</h2>\n<p class=\"faint\">{}</p>\n<p class=\"conclusion\">{}</p>\n",
        number, html_text(section.title), html_text(section.subtitle),
        html_text(section.conclusion));
    for (const Table& table : section.tables) html += to_html(table);
    return html + list_html(section.notes, "notes") + figures;
}

std::string machine_html(const Manifest& manifest) {
    std::string html;
    const auto add = [&](const std::string& term, const std::string& text) {
        html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", term, html_text(text));
    };
    for (const Shard& shard : manifest.shards) {
        const Machine& machine = shard.machine;
        add(manifest.shard_count > 1 ? fmt::format("Shard {}", shard.index) : "Machine",
            fmt::format(
                "{}, {}, {}, {}{}{}", machine.cpu, counted(machine.usable_cores, "usable core"),
                format_bytes(machine.memory_bytes), machine.system,
                machine.governor ? ", governor " + *machine.governor : "",
                machine.load ? fmt::format(", load {:.2f} at the start", *machine.load) : ""));
    }
    const Build& build = manifest.build;
    add("Coppice", fmt::format("{}, commit {}", build.version, build.commit));
    add("Compiler", fmt::format("{} {}", build.compiler, build.flags));
    return html;
}

std::string lines_html(std::string_view text) {
    std::string html;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        html += html_text(line) + '\n';
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return html;
}

std::string summary_of(const Run& run, std::size_t cases) {
    const auto& shards = run.manifest.shards;
    return fmt::format("Coppice report: {}, {}{}", counted(cases, "case"),
                       counted(run.records.size(), "measurement"),
                       shards.empty() ? "" : ", started " + shards.front().started);
}

}  // namespace

fs::path write_report(const Run& run, const fs::path& directory) {
    const std::vector<Study> studies = studies_of(run);
    const std::vector<std::string> doubts = warnings(run);
    std::map<std::string_view, std::string> slots{
        {"name", html_text(run.manifest.name)},
        {"summary", html_text(summary_of(run, studies.size()))},
        {"alerts", ""},
        {"findings", ""},
        {"legend", html_text(table_legend)},
        {"cases", ""},
        {"warnings", doubts.empty() ? "<p>None.</p>" : list_html(doubts, "warnings")},
        {"machine", machine_html(run.manifest)},
        {"command", html_text(run.manifest.command)},
        {"suite", lines_html(run.manifest.suite)}};
    if (!doubts.empty()) {
        slots["alerts"] +=
            fmt::format("<p class=\"alert\">This run has <a href=\"#warnings\">{}</a>.</p>\n",
                        counted(doubts.size(), "warning"));
    }

    std::vector<Image> images;
    try {
        images = draw_all(studies, run.profiles, {.out = directory / "plots"});
    } catch (const std::exception& error) {  // the tables are worth having without the figures
        slots["alerts"] += "<p class=\"alert\">No figures: " + html_text(error.what()) + ".</p>\n";
    }
    for (std::size_t i = 0; i < studies.size(); ++i) {
        const Section section = overview_of(studies[i]);
        slots["findings"] += fmt::format("<dt><a href=\"#case-{}\">{}</a></dt><dd>{}</dd>\n", i + 1,
                                         html_text(section.title), html_text(section.conclusion));
        slots["cases"] += case_html(section, i + 1, figures_html(studies[i], images));
    }
    make_directory(directory);
    write_file(directory / "report.html", filled(page_template, slots));
    return directory / "report.html";
}

}  // namespace coppice::results
