"""Runs the programs under test as a user would, each test in a fresh folder with an awkward name."""

import json
import os
import pty
import select
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

COPPICE = os.environ["COPPICE"]
ROGUE = os.environ["ROGUE"]
SOURCE = Path(__file__).resolve().parents[2]
CASES = Path(os.environ["COPPICE_PUBLIC_CASES"])
HAS_MPI = os.environ["COPPICE_HAS_MPI"] == "1"
OPTIMISED = os.environ["COPPICE_OPTIMISED"] == "1"
KEY = ("case", "instance", "strategy", "engine", "threads", "depth", "ranks", "round")

os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
                  OMPI_MCA_btl="self,vader", OMPI_MCA_pml="ob1")
# Open MPI leaks at exit, which is not ours to report.
WITH_MPI = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}


def strict_json(text):
    def refuse(constant):
        raise AssertionError(f"{constant} in JSON")

    return json.loads(text, parse_constant=refuse)


def key_of(record):
    return tuple(str(record[field]) for field in KEY)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="coppice tést ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def call(self, line, *more, status=0, program=COPPICE, stdin="", **options):
        """`line` is split at spaces; `more` are whole arguments."""
        done = subprocess.run([program, *line.split(), *map(str, more)], input=stdin, cwd=self.folder,
                              capture_output=True, encoding="utf-8", timeout=200, **options)
        self.assertEqual(done.returncode, status, f"{line}\n{done.stdout}\n{done.stderr}")
        return done

    def out(self, *arguments, **options):
        return self.call(*arguments, **options).stdout

    def refused(self, line, *expected, **options):
        done = self.call(line, status=2, **options)
        self.assertEqual(done.stdout, "")
        for text in expected:
            self.assertIn(text, done.stderr)

    def start(self, line, program=COPPICE, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen([program, *line.split()], cwd=self.folder, encoding="utf-8",
                                   **{**streams, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def start_on_terminal(self, line, until, **options):
        """Returns the process once its standard error, a terminal, has shown `until`."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        process = self.start(line, stdin=theirs, stderr=theirs, env={**os.environ, "TERM": "xterm"}, **options)
        shown, deadline = b"", time.monotonic() + 60
        while until.encode() not in shown:
            self.assertLess(time.monotonic(), deadline, shown[-200:])
            self.assertTrue(select.select([ours], [], [], 60)[0], shown)
            shown += os.read(ours, 4096)
        return process

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(0.005)

    def records(self, run="run"):
        lines = (self.folder / run / "records.jsonl").read_text(encoding="utf-8").splitlines()
        return [strict_json(line) for line in lines]

    def run_suite(self, text, status=0, **options):
        self.write("suite.toml", text)
        self.printed = self.out("run suite.toml --out run", status=status, **options)
        return self.records()

    def by_strategy(self, text, **options):
        records = self.run_suite(text, **options)
        return {record["strategy"]: record for record in records}
