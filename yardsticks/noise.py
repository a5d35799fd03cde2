#!/usr/bin/env python3
"""Counts the false verdicts that a busy machine and the placement of code cause.

Usage: noise.py COPPICE PLANTED, the second of which has one strategy at two addresses
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

TRIALS = 20
# Searches of about 2 µs, 0.1 ms and 2 ms.
TINY = "--kernel quento --goal count --set rows=5 --set columns=5 --set numbers=2,5,8 --strategies digit-bound"
COMMON = "--engines sequential --reference off --profile off --out run"


def run_and_compare(program: str, run: str, compare: str) -> "subprocess.CompletedProcess[bytes]":
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([program, "run", *f"{run} {COMMON}".split()], cwd=folder, capture_output=True, check=True)
        return subprocess.run([program, "compare", "run", *compare.split()], cwd=folder, capture_output=True)


def fails_against_itself(coppice: str, rounds: int, seed: int) -> bool:
    race = f"{TINY} --instances 5 --rounds {rounds} --seed {seed} --against {coppice}"
    return run_and_compare(coppice, race, "--fail-if-slower 3%").returncode != 0


def false_alarms(coppice: str, rounds: int) -> int:
    """Five processes want each core: three spin, and two are races."""
    cores = len(os.sched_getaffinity(0))
    spinners = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(3 * cores)]
    try:
        with ThreadPoolExecutor(2 * cores) as pool:
            return sum(pool.map(partial(fails_against_itself, coppice, rounds), range(TRIALS)))
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def twins_are_unclear(planted: str, size: int, seed: int) -> bool:
    done = run_and_compare(planted, f"--kernel queens --set size={size} --seed {seed}", "--format json")
    return bool(json.loads(done.stdout)["comparisons"][0]["verdict"] == "unclear")


def main(coppice: str, planted: str) -> None:
    print("| What | Target | Measured |\n|---|---|---|")
    for rounds in (1, 3):
        print(f"| A build fails the gate against itself, at five times the load, with --rounds {rounds} "
              f"| at most 1 | {false_alarms(coppice, rounds)} of {TRIALS} |", flush=True)
    unclear = sum(twins_are_unclear(planted, 7, seed) for seed in range(TRIALS))
    print(f"| One strategy at two addresses is `unclear` | at least 19 | {unclear} of {TRIALS} |")


if __name__ == "__main__":
    main(*map(os.path.abspath, sys.argv[1:]))
