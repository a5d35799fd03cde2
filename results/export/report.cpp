#include <coppice/base/decode.hpp>
#include <coppice/base/files.hpp>
#include <coppice/base/text.hpp>
#include <coppice/results/export/document.hpp>
#include <coppice/results/export/instances.hpp>
#include <coppice/results/export/report.hpp>
#include <coppice/results/plots/plots.hpp>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace coppice::results {
namespace {

using namespace fmt::literals;

constexpr std::uint64_t max_figure_bytes = 64 << 20;
constexpr std::size_t most_instance_rows = 2000;  // in the whole report

// A format string with named fields, each of which takes HTML.
constexpr std::string_view report_page =
#include <report_page.inc>
    ;
constexpr std::string_view report_style =
#include <report_style.inc>
    ;

std::string html_text(std::string_view text) {
    std::string html = printable(text);
    for (const auto& [from, to] :
         {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}) {
        html = replaced(html, from, to);
    }
    return html;
}

// A data URL needs no padding.
std::string base64_of(const std::string& bytes) {
    namespace iterators = boost::archive::iterators;
    using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    return {Encoder(bytes.data()), Encoder(bytes.data() + bytes.size())};
}

std::string list_html(const std::vector<std::string>& items, std::string_view style) {
    std::string html;
    for (const std::string& item : items) html += "<li>" + html_text(item) + "</li>\n";
    return items.empty() ? "" : fmt::format("<ul class=\"{}\">\n{}</ul>\n", style, html);
}

std::string folded(const std::string& summary, const std::string& html, bool is_open = false) {
    if (html.empty()) return html;
    return fmt::format("<details{}>\n<summary>{}</summary>\n{}</details>\n", is_open ? " open" : "",
                       html_text(summary), html);
}

// The header has no number.
std::string row_html(const Table& table, const Row& row, std::optional<std::size_t> number) {
    const std::string_view tag = number ? "td" : "th";
    if (row.size() == 1) {
        return fmt::format("<tr><th class=\"group\" colspan=\"{}\">{}</th></tr>\n",
                           table.columns.size(), html_text(row[0]));
    }
    std::string html;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string cell = html_text(row[i]);
        const bool is_number = table.columns[i].align == Align::right;
        const std::string style = i == 0 ? "name" : is_number ? "number" : "word " + cell;
        const bool is_marked = number && table.marked.contains({*number, i});
        html += fmt::format("<{0} class=\"{1}{3}\">{2}</{0}>", tag, style, cell,
                            is_marked ? " marked" : "");
    }
    return "<tr>" + html + "</tr>\n";
}

std::string table_html(const Table& table) {
    Row header;
    for (const Column& one : table.columns) header.push_back(one.header);
    std::string html = fmt::format(
        "<p class=\"caption\">{}</p>\n<div class=\"scrolls\"><table>\n<thead>{}</thead>\n<tbody>\n",
        html_text(table.caption), row_html(table, header, std::nullopt));
    for (std::size_t i = 0; i < table.rows.size(); ++i) html += row_html(table, table.rows[i], i);
    return html + "</tbody></table></div>\n";
}

// On a narrow screen it scrolls, rather than shrink until its text cannot be read.
std::string figure_html(const Image& image) {
    return fmt::format(
        R"(<figure class="{0}"><div class="scrolls"><img alt="The {0} plot" )"
        R"(style="min-width: {3}px" )"
        R"(src="data:image/svg+xml;base64,{1}"></div><figcaption>{2}</figcaption></figure>)"
        "\n",
        image.kind, base64_of(read_text_file(image.file, max_figure_bytes)),
        html_text(image.caption), image.width * 7 / 10);
}

std::string ideas_html(const CaseInfo& info) {
    std::string html;
    for (const Idea& idea : info.ideas) {
        if (idea.text.empty()) continue;
        html += fmt::format("<dt{}>{}</dt><dd>{}</dd>\n", idea.option ? " class=\"option\"" : "",
                            html_text(idea.option.value_or(idea.strategy)), html_text(idea.text));
    }
    return html.empty()
               ? ""
               : folded("What each strategy does", "<dl class=\"ideas\">\n" + html + "</dl>\n");
}

// Open from the start for a few files, whose names mean something to the reader.
std::string instances_html(const CaseResults& results, const Metric& metric,
                           std::size_t most_rows) {
    InstanceTable instances = instance_table_of(results, metric);
    const std::size_t all = instances.rows.size();
    if (all == 0) return "";
    instances.rows.resize(std::min(all, most_rows));
    std::string html;
    for (const Table& table : instance_tables(instances, NodeCounts::rounded))
        html += table_html(table);
    const std::string part =
        fmt::format(": the first {} of {}; compare --by instance has them all", most_rows, all);
    return folded("By instance" + (all > most_rows ? part : ""), html,
                  !results.family && all <= 50);
}

std::string figures_html(const std::vector<Image>& images) {
    std::string html;
    for (const Image& image : images) html += figure_html(image);
    return html.empty() ? "" : "<div class=\"figures\">\n" + html + "</div>\n";
}

std::vector<Image> images_of(const std::vector<Image>& images,
                             std::optional<std::size_t> case_index) {
    std::vector<Image> own;
    std::ranges::copy_if(images, std::back_inserter(own),
                         [&](const Image& image) { return image.case_index == case_index; });
    return own;
}

// The kind of plot that shows what the case's tables cannot, if there is one.
std::string_view telling_kind(const CaseAnalysis& one) {
    if (!one.results->info.swept.empty()) return "growth";
    if (!one.quality.empty()) return "anytime";
    if (!one.ablations.empty() || one.on_strategies) return "tree";
    const auto is_wide = [](const Method& method) { return method.workers() > 2; };
    return std::ranges::any_of(one.highlights.methods, is_wide) ? "speedup" : "";
}

std::string case_figures_html(const CaseAnalysis& one, std::vector<Image> images) {
    std::string html;
    if (const auto telling = std::ranges::find(images, telling_kind(one), &Image::kind);
        telling != images.end()) {
        html = figures_html({*telling});
        images.erase(telling);
    }
    std::vector<std::string> kinds;
    for (const Image& image : images) {
        if (std::ranges::count(kinds, image.kind) == 0) kinds.emplace_back(image.kind);
    }
    return html + folded("Figures: " + listed(kinds, kinds.size()), figures_html(images));
}

std::string case_html(const Section& section, const Analysis& analysis, std::size_t index,
                      const std::vector<Image>& images) {
    std::string html = fmt::format(
        "<h2 id=\"case-{}\">{}</h2>\n<p class=\"faint\">{}</p>\n<p class=\"conclusion\">{}</p>\n",
        index + 1, html_text(section.title), html_text(section.subtitle),
        html_text(section.conclusion));
    for (const Table& table : section.tables) html += table_html(table);
    const CaseResults& results = *analysis.cases[index].results;
    return html + list_html(section.notes, "notes") +
           case_figures_html(analysis.cases[index], images_of(images, index)) +
           instances_html(results, *analysis.metric,
                          most_instance_rows / analysis.cases.size() + 1) +
           ideas_html(results.info);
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
    add("Coppice", manifest.build.version + ", commit " + manifest.build.commit);
    add("Compiler", manifest.build.compiler + ' ' + manifest.build.flags);
    for (const OtherBuild& other : manifest.other_builds) {
        const Build& build = other.build;
        add("Other build", fmt::format("{}: Coppice {}, commit {}; {} {}", other.name,
                                       build.version, build.commit, build.compiler, build.flags));
    }
    return html;
}

std::string page_html(const Run& run, const Analysis& analysis, const std::vector<Image>& images,
                      const std::string& alerts) {
    const Document document = document_of(analysis, NodeCounts::rounded);
    const Manifest& manifest = run.manifest;
    const std::string summary =
        fmt::format("Coppice report: {}, {}{}", counted(document.sections.size(), "case"),
                    counted(run.records.size(), "measurement"),
                    manifest.shards.empty() ? "" : ", started " + manifest.shards[0].started);
    std::string findings;
    std::string cases;
    for (std::size_t i = 0; i < document.sections.size(); ++i) {
        const Section& section = document.sections[i];
        findings += fmt::format("<dt><a href=\"#case-{}\">{}</a></dt><dd>{}</dd>\n", i + 1,
                                html_text(section.title), html_text(section.conclusion));
        cases += case_html(section, analysis, i, images);
    }
    std::vector<std::string> suite = split(manifest.suite, '\n');
    for (std::string& line : suite) line = html_text(line);
    return fmt::format(
        fmt::runtime(report_page), "style"_a = report_style, "name"_a = html_text(manifest.name),
        "summary"_a = html_text(summary), "alerts"_a = alerts,
        "overview"_a = figures_html(images_of(images, std::nullopt)), "findings"_a = findings,
        "legend"_a = html_text(document.legend), "cases"_a = cases,
        "warnings"_a =
            document.warnings.empty() ? "<p>None.</p>" : list_html(document.warnings, "warnings"),
        "machine"_a = machine_html(manifest), "command"_a = html_text(manifest.command),
        "suite"_a = fmt::to_string(fmt::join(suite, "\n")));
}

}  // namespace

std::filesystem::path write_report(const Run& run, const std::filesystem::path& directory,
                                   const std::function<void(const std::string&)>& warn,
                                   const Metric& metric) {
    const Analysis analysis = analyse(run, {.metric = &metric});
    std::string alerts;
    if (!analysis.warnings.empty()) {
        alerts = fmt::format("<p class=\"alert\">This run has <a href=\"#warnings\">{}</a>.</p>\n",
                             counted(analysis.warnings.size(), "warning"));
    }
    std::vector<Image> images;
    try {
        images =
            draw_images(analysis, run.profiles, {.out = directory / "plots", .has_overview = true});
    } catch (const std::exception& error) {  // the tables are worth having without the figures
        alerts += "<p class=\"alert\">No figures: " + html_text(error.what()) + ".</p>\n";
        if (warn) warn(fmt::format("the report has no figures: {}", error.what()));
    }
    make_directory(directory);
    write_file(directory / "report.html", page_html(run, analysis, images, alerts));
    return directory / "report.html";
}

}  // namespace coppice::results
