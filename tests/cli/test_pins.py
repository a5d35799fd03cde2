"""What stored runs and users' scripts rest on.

The CSV and JSON files in pins/ were written by release 1. Later releases may only add to them.
"""

import csv
import io
import json
import re
import shutil
import unittest

from harness import HAS_MPI, SOURCE, WITH_MPI, ProgramTest, key_of

PINS = SOURCE / "tests/cli/pins"
STORED = SOURCE / "tests/cli/stored/format-1"
OUTPUTS = {
    "compare.txt": "compare RUN",
    "compare.md": "compare RUN --format markdown",
    "compare.csv": "compare RUN --format csv",
    "compare.json": "compare RUN --format json --by threads",
    "engines.txt": "compare RUN --by engine",
    "two-runs.txt": "compare RUN RUN --fail-if-slower 5%",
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
    return list(csv.reader(io.StringIO(text)))


class Identity(ProgramTest):
    def fingerprint(self):
        return json.loads((self.folder / "run/run.json").read_text())["suite_fingerprint"]

    def test_a_suite_keeps_its_fingerprint_names_order_and_digests(self):
        self.call("run --out run", PINS / "suite.toml")
        lines = [self.fingerprint(), *(" | ".join([*key_of(r), r["answer"]]) for r in self.records())]
        self.assertEqual(lines, (PINS / "identity.txt").read_text().splitlines())

    @unittest.skipUnless(HAS_MPI, "this build has no MPI")
    def test_so_does_one_with_ranks(self):
        self.write("suite.toml", '[[case]]\nkernel = "queens"\ninstances = 1\nstrategies = ["scan"]\nengines = ["mpi", "steal"]\n'
                                 'ranks = [2, 1]\nthreads = ["max", 1]\nrounds = 1\nmin_time = "1us"\n')
        self.call("run suite.toml --shard 2/2 --out run", env=WITH_MPI)
        self.assertEqual(self.fingerprint(), "f5a0310131bb")


class Outputs(ProgramTest):
    maxDiff = None

    def test_a_stored_run_is_compared_and_exported_as_before(self):
        for name, line in OUTPUTS.items():
            with self.subTest(line):
                printed = self.out("", *(STORED if word == "RUN" else word for word in line.split()))
                printed, pinned = rounded(printed), rounded((PINS / name).read_text())
                if name.endswith(".json"):
                    pinned = json.loads(pinned)
                    printed = within(pinned, json.loads(printed))
                elif name.endswith(".csv"):
                    pinned = rows_of(pinned)
                    printed = [row[:len(pinned[0])] for row in rows_of(printed)]
                self.assertEqual(printed, pinned)

    def test_the_published_tables_are_those_of_the_published_runs(self):
        for run in ("pruning", "scaling"):
            published = SOURCE / "results/reference"
            shutil.unpack_archive(published / f"{run}.tar.gz", self.folder)
            self.assertEqual(self.out(f"compare {run}"), (published / f"{run}.txt").read_text())
