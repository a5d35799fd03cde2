"""The include rules of docs/architecture.md, and the docs' links and code."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MAY_INCLUDE = {
    "base": [],
    "parallel": [],
    "kernels": ["base", "parallel"],
    "generators": ["base", "parallel", "kernels"],
    "results": ["base", "parallel"],
    "bench": ["base", "parallel", "kernels", "generators", "results"],
    "cli": ["base", "parallel", "kernels", "generators", "results", "bench"],
}
# Within these, a part includes only itself and the parts before it.
PARTS = {
    "results": ["model", "verdict", "store", "analysis", "plots", "export"],
    "bench": ["registry", "google_benchmark", "solving", "suite", "worker", "run", "check", "yardsticks"],
}
LIBRARY_USERS = {
    r"(oneapi/)?tbb": ("parallel/", "bench/yardsticks/"),
    r"mpi\.h": ("parallel/mpi/",),
    r"benchmark/": ("bench/",),
    r"CLI/": ("cli/commands/", "bench/yardsticks/"),
    r"unicode/": ("base/",),
}
PUZZLES = [file.parent.name for file in ROOT.glob("kernels/*/instance.hpp")]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]


def breaks_a_rule(file, header):
    folder, part = re.match(r"(\w+)/(\w+)", file).groups()
    if ours := re.match(r"coppice/(\w+)/(\w+)", header):
        if ours[1] == folder and folder in PARTS:
            return PARTS[folder].index(ours[2]) > PARTS[folder].index(part)
        names_puzzle = ours[2] in PUZZLES and folder == "bench" and "/yardsticks/" not in file
        return names_puzzle or ours[1] not in [folder, *MAY_INCLUDE[folder]]
    return ".." in header or any(re.match(library, header) and not file.startswith(users)
                                 for library, users in LIBRARY_USERS.items())


class Layout(unittest.TestCase):
    def test_the_rules_catch_what_they_should(self):
        for file, header in [("results/a.cpp", "coppice/kernels/kernel.hpp"), ("kernels/a.cpp", "tbb/task.h"),
                             ("bench/a.cpp", "coppice/generators/quento.hpp"), ("bench/a.cpp", "CLI/CLI.hpp"),
                             ("parallel/a.cpp", "../kernels/kernel.hpp"),
                             ("results/analysis/a.cpp", "coppice/results/export/text.hpp"),
                             ("bench/suite/a.cpp", "coppice/bench/run/runner.hpp")]:
            self.assertTrue(breaks_a_rule(file, header), header)

    def test_every_include_keeps_them(self):
        for folder in MAY_INCLUDE:
            files = list(ROOT.glob(f"{folder}/**/*.[ch]pp"))
            self.assertTrue(files)
            for file in files:
                for header in re.findall(r'#include [<"](.*)[>"]', file.read_text()):
                    self.assertFalse(breaks_a_rule(str(file.relative_to(ROOT)), header), (file, header))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Docs(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
                file = page.parent / target if target else page
                self.assertTrue(file.exists(), (page, target))
                if anchor:
                    self.assertIn(anchor, anchors_of(file), page)

    def test_the_guide_and_the_readme_quote_the_examples(self):
        examples = "\n".join(file.read_text() for file in ROOT.glob("examples/*/*") if file.is_file())
        for page in ("README.md", "docs/guide.md"):
            blocks = re.findall(r"```(?:cpp|cmake|toml)\n(.*?)```", (ROOT / page).read_text(), re.S)
            self.assertTrue(blocks)
            for block in blocks:
                self.assertIn(block, examples, page)

    def test_the_readme_quotes_the_published_run(self):
        outputs = re.findall(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        self.assertTrue(outputs)
        for output in outputs:
            self.assertIn(output, (ROOT / "results/reference/pruning.txt").read_text())
