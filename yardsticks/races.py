#!/usr/bin/env python3
"""Races builds with a planted slowdown against one without, and counts how often the gate fails.

One race runs on each core.

Usage: races.py FOLDER, which holds the programs planted-0, planted-2 and so on
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

TRIALS = 20
# The percent planted, the metric, the gate's tolerance, and how much is measured.
ROWS = [
    (0, "time", "3%", "--precision 1.5% --budget 55s"),
    (10, "time", "3%", "--precision 1.5% --budget 25s"),
    (5, "time", "1%", "--precision 1.5% --budget 55s"),
    (2, "instructions", "1%", "--rounds 1 --instances 2"),
    (0, "instructions", "1%", "--rounds 1 --instances 2"),
]


@dataclass
class Trial:
    status: int  # of the gate, under --strict
    slowdown: float
    seconds: float


def race(programs: Path, percent: int, metric: str, tolerance: str, effort: str, seed: int) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        # Fresh copies lie elsewhere in memory, as each pair of real builds does.
        base = shutil.copy(programs / "planted-0", Path(folder, "base"))
        changed = shutil.copy(programs / f"planted-{percent}", Path(folder, "changed"))
        start = time.monotonic()
        subprocess.run([changed, "run", "--kernel", "queens", "--engines", "sequential", "--seed", str(seed),
                        "--strategies", "repeated",
                        "--against", base, "--metric", metric, *effort.split(), "--out", "run"],
                       cwd=folder, capture_output=True, check=True)
        gate = subprocess.run([changed, "compare", "run", "--metric", metric, "--fail-if-slower", tolerance,
                               "--strict", "--format", "json"], cwd=folder, capture_output=True)
        speedup = json.loads(gate.stdout)["comparisons"][0]["speedup"]
        return Trial(gate.returncode, 1 / speedup - 1, time.monotonic() - start)


def main(programs: str) -> None:
    print("| Planted | Metric | Tolerance | Fails the gate | Undecided | Measured slowdown | Seconds for a trial |")
    print("|--:|:--|--:|--:|--:|--:|--:|")
    for percent, metric, tolerance, effort in ROWS:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            trials = list(pool.map(partial(race, Path(programs), percent, metric, tolerance, effort), range(1, TRIALS + 1)))
        statuses = [trial.status for trial in trials]
        slowdowns = [trial.slowdown for trial in trials]
        seconds = [trial.seconds for trial in trials]
        print(f"| {percent}% | {metric} | {tolerance} | {statuses.count(1)} of {TRIALS} | {statuses.count(4)} | "
              f"{min(slowdowns):+.1%} to {max(slowdowns):+.1%} | "
              f"median {statistics.median(seconds):.0f}, most {max(seconds):.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
