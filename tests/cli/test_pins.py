"""What stored runs and users' scripts rest on.

The CSV and JSON files in pins/ were written by release 1. Later releases may only add fields and columns.
"""

import csv
import io
import json
import re
import shutil

from harness import SOURCE, ProgramTest, key_of

PINS = SOURCE / "tests/cli/pins"
STORED = SOURCE / "tests/cli/stored/format-1"
OUTPUTS = {
    "compare.csv": "compare RUN --format csv",
    "compare.json": "compare RUN --format json --by threads",
    "two-runs.csv": "compare RUN RUN --format csv",
    "export.csv": "export RUN",
    "export.json": "export RUN --format gbench",
}


def rounded(text):
    """The last digits of a logarithm differ between maths libraries."""
    return re.sub(r"\d+\.\d{10,}", lambda number: f"{float(number[0]):.8g}", text)


def within(pinned, value):
    """The value without the fields that the pin lacks."""
    if isinstance(pinned, dict) and isinstance(value, dict):
        return {name: within(pinned[name], value[name]) for name in value if name in pinned}
    if isinstance(pinned, list) and isinstance(value, list) and len(pinned) == len(value):
        return list(map(within, pinned, value))
    return value


def rows_of(text):
    return [{**row, **{name: dict(item.split("=") for item in row[name].split()) for name in row if name == "baseline_key"}}
            for row in csv.DictReader(io.StringIO(text))]


class Identity(ProgramTest):
    def test_a_suite_keeps_its_names_order_and_digests(self):
        self.call("run --out run", PINS / "suite.toml")
        lines = [" | ".join([*key_of(r), r["answer"]]) for r in self.records()]
        self.assertEqual(lines, (PINS / "identity.txt").read_text().splitlines())


class Outputs(ProgramTest):
    maxDiff = None

    def test_a_stored_run_is_compared_and_exported_as_before(self):
        for name, line in OUTPUTS.items():
            with self.subTest(line):
                printed = self.out("", *(STORED if word == "RUN" else word for word in line.split()))
                parse = json.loads if name.endswith(".json") else rows_of
                pinned = parse(rounded((PINS / name).read_text()))
                self.assertEqual(within(pinned, parse(rounded(printed))), pinned)

    def test_the_published_tables_are_those_of_the_published_runs(self):
        for run in ("pruning", "scaling", "tails", "covers"):
            published = SOURCE / "results/reference"
            shutil.unpack_archive(published / f"{run}.tar.gz", self.folder)
            self.assertEqual(self.out(f"compare {run}"), (published / f"{run}.txt").read_text())
