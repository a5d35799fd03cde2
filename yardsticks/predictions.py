#!/usr/bin/env python3
"""Times `steal` on 2, 4, 8 ... and all cores, and prints each speedup beside the modelled one.

Usage: predictions.py PROGRAM
"""

import json
import os
import subprocess
import sys
import tempfile

# An even tree, a lopsided one, and one that is searched in place.
TREES = {
    "15 queens": ("queens", "bitboard", "--set n=15"),
    "UTS T3": ("uts", "hash", "--set tree=T3"),
    "Pentominoes 5 x 12": ("exact-cover", "fewest-options", "--set rows=5 --set columns=12"),
}


def thread_counts() -> str:
    cores = max(len(os.sched_getaffinity(0)), 2)
    return ",".join(map(str, sorted({2**power for power in range(1, cores.bit_length())} | {cores})))


def output_of(program: str, line: str, *more: str) -> str:
    return subprocess.run([program, *line.split(), *more], stdout=subprocess.PIPE, text=True, check=True).stdout


def measured(program: str, kernel: str, strategy: str, size: str) -> dict[int, dict]:
    with tempfile.TemporaryDirectory() as run:
        # The model walks by recursion, so the timed searches do too.
        output_of(program, f"run --kernel {kernel} --strategies {strategy} {size} --threads {thread_counts()} "
                           "--simd off --instances 1 --rounds 6 --time-limit 5min --reference off --profile off --out", run)
        table = json.loads(output_of(program, "compare --by threads --format json", run))
    return {row["threads"]: row for row in table["comparisons"]}


def main(program: str) -> None:
    print("| Tree | Threads | Modelled speedup | Measured | 95% interval | Measured over modelled |")
    print("|:--|--:|--:|--:|--:|--:|")
    for name, (kernel, strategy, size) in TREES.items():
        rows = measured(program, kernel, strategy, size)
        model = output_of(program, f"predict {kernel} --strategy {strategy} {size} --workers {thread_counts()} --json")
        for point in json.loads(model)["predictions"]:
            row = rows[point["workers"]]
            low, high = row["speedup_interval"]
            print(f"| {name} | {point['workers']} | {point['speedup']:.2f} | {row['speedup']:.2f} | "
                  f"{low:.2f}–{high:.2f} | {row['speedup'] / point['speedup']:.2f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
