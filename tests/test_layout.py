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
    "parallel": ["options", "problem", "rule", "errors", "traits", "core", "paths", "forms", "cluster", "engines",
                 "analysis", "supervise", "mpi", "search", "passes"],
    "parallel/forms": ["marked", "in_place", "value", "masks", "search_of"],
    "results": ["model", "verdict", "store", "analysis", "plots", "export"],
    "bench": ["registry", "google_benchmark", "solving", "suite", "worker", "run", "check"],
}
# Engines, analyses and checkpoints never ask which form they have, nor how its tasks are walked.
FORMLESS = ("parallel/engines/", "parallel/analysis/", "parallel/supervise/", "parallel/mpi/")
LIBRARY_USERS = {
    r"(oneapi/)?tbb": ("parallel/",),
    r"mpi\.h": ("parallel/mpi/",),
    r"benchmark/": ("bench/",),
    r"CLI/": ("cli/commands/",),
    r"immintrin\.h": (),  # it would double the time that a user's file takes to parse
    r"unicode/": ("base/",),
}
PUZZLES = [file.parent.name for file in ROOT.glob("kernels/*/instance.hpp")]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]


def includes_a_later_part(file, header, folder):
    own, other = (re.match(rf"(?:coppice/)?{folder}/(\w+)", name) for name in (file, header))
    return own and other and PARTS[folder].index(other[1]) > PARTS[folder].index(own[1])


def breaks_a_rule(file, header):
    folder = file.split("/")[0]
    if ours := re.match(r"coppice/(\w+)/(\w+)", header):
        names_puzzle = ours[2] in PUZZLES and folder == "bench"
        names_form = file.startswith(FORMLESS) and ours[2] in ("paths", "forms")
        return (names_puzzle or names_form or ours[1] not in [folder, *MAY_INCLUDE[folder]]
                or any(includes_a_later_part(file, header, each) for each in PARTS))
    return ".." in header or any(re.match(library, header) and not file.startswith(users)
                                 for library, users in LIBRARY_USERS.items())


class Layout(unittest.TestCase):
    def test_the_rules_catch_what_they_should(self):
        for file, header in [("results/a.cpp", "coppice/kernels/kernel.hpp"), ("kernels/a.cpp", "tbb/task.h"),
                             ("bench/a.cpp", "coppice/generators/quento.hpp"), ("bench/a.cpp", "CLI/CLI.hpp"),
                             ("parallel/a.cpp", "../kernels/kernel.hpp"),
                             ("results/analysis/a.cpp", "coppice/results/export/text.hpp"),
                             ("parallel/core/a.cpp", "coppice/parallel/engines/pace.hpp"),
                             ("parallel/forms/value/a.hpp", "coppice/parallel/forms/masks/lanes.hpp"),
                             ("parallel/engines/a.cpp", "coppice/parallel/paths/cursor.hpp"),
                             ("parallel/forms/masks/a.hpp", "immintrin.h"),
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
            prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
            for target, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", prose):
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
