#!/usr/bin/env python3
"""Measures the harness itself against its targets, and prints a Markdown table.

Usage: harness.py COPPICE PRUNING_RUN
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = tuple[str, str, str, bool]  # what, target, measured, met
COPPICE = str(Path(sys.argv[1]).resolve())
TINY = "run --kernel quento --strategies baseline,running-total --engines sequential"


def coppice(line: str, *more: object) -> str:
    command = [COPPICE, *line.split(), *map(str, more)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def start(line: str, run: Path) -> "subprocess.Popen[bytes]":
    quiet = subprocess.DEVNULL
    return subprocess.Popen([COPPICE, *line.split(), "--out", run], stdout=quiet, stderr=quiet)


def timed(line: str, *more: object) -> tuple[float, str]:
    began = time.monotonic()
    output = coppice(line, *more)
    return time.monotonic() - began, output


def records_of(run: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (run / "records.jsonl").read_text().splitlines()]


def overhead(scratch: Path) -> Iterator[Row]:
    seconds, _ = timed(f"{TINY} --instances 50 --rounds 10 --out", scratch / "default")
    yield "1,000 measurements of microsecond searches", "under 60 s", f"{seconds:.1f} s", seconds < 60
    seconds, _ = timed(f"{TINY} --instances 50 --rounds 10 --min-time 1us --out", scratch / "bare")
    yield "All else a measurement (`min_time` 1 µs)", "10 ms", f"{seconds:.1f} ms", seconds <= 10


def parent_at(records: int, scratch: Path) -> tuple[float, float, float]:
    """The parent's CPU seconds a record over a run's last 1,000, its peak MiB, and the seconds that
    `compare` takes. The earlier rounds are copies of the first, and the run is resumed."""
    run, rounds = scratch / f"long-{records}", records // 200
    line = f"{TINY} --instances 100 --rounds {rounds} --min-time 1us"
    journal = run / "records.jsonl"
    process = start(line, run)
    while not journal.exists() or journal.read_bytes().count(b"\n") < 200:
        time.sleep(0.05)
    process.terminate()
    process.wait()
    first = records_of(run)[:200]
    with journal.open("w") as file:
        for round_ in range(1, rounds - 4):
            file.writelines(json.dumps({**record, "round": round_}) + "\n" for record in first)

    process, size, samples = start(line, run), journal.stat().st_size, []
    done = 0
    while done < 950:
        if process.poll() is not None:
            raise RuntimeError(f"the resumed run ended after {done} records")
        time.sleep(0.05)
        with journal.open("rb") as file:  # each time, because a resume replaces the file
            file.seek(size)
            done = file.read().count(b"\n")
        on_cpu = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9
        samples += [(done, on_cpu)] if done > 0 else []
    peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    (some, early), (more, late) = samples[0], samples[-2]
    return (late - early) / (more - some), peak, timed("compare", run)[0]


def growth(scratch: Path) -> Iterator[Row]:
    (few, _, quick), (many, peak, slow) = parent_at(10_000, scratch), parent_at(100_000, scratch)
    yield ("Parent's CPU time a record, at 10,000 and 100,000", "flat",
           f"{few * 1e3:.2f} and {many * 1e3:.2f} ms", many < 1.25 * few)
    yield "Parent's peak memory at 100,000, report included", "200 MiB", f"{peak:.0f} MiB", peak < 200
    yield ("`compare` on 10,000 and 100,000 records", "seconds, linear",
           f"{quick:.2f} and {slow:.2f} s", slow < min(10, 15 * quick))


def many_instances(scratch: Path) -> Iterator[Row]:
    """One graph's records stand for 10,000 files, each with times of its own."""
    run, chance = scratch / "wide", random.Random(1)
    coppice("run --kernel clique --set vertices=40 --instances 1 --rounds 1 --min-time 1us --out", run)
    records = records_of(run)
    with (run / "records.jsonl").open("w") as file:
        for i in range(10_000):
            file.writelines(json.dumps({**record, "instance": f"g-{i}", "file": f"g{i}.clq",
                                        "seconds": record["seconds"] * chance.lognormvariate(1, 1)}) + "\n"
                            for record in records)
    table, plots, report = (timed(line, run)[0] for line in ("compare --by instance", "plot", "report"))
    yield (f"Table, plots and report of 10,000 instances and {len(records)} methods", "seconds",
           f"{table:.1f}, {plots:.1f} and {report:.1f} s", max(table, plots, report) < 20)
    megabytes = (run / "report.html").stat().st_size / 1e6
    yield "That report", "under 20 MB", f"{megabytes:.1f} MB", megabytes < 20


def kills(scratch: Path) -> Iterator[Row]:
    line, moments = f"{TINY} --instances 50 --rounds 20 --min-time 1us", random.Random(1)
    landed = 0
    for _ in range(50):
        process = start(line, scratch / "killed")
        time.sleep(moments.uniform(0, 0.25))
        process.kill()
        landed += process.wait() < 0
    coppice(line, "--out", scratch / "killed")
    keys = [(r["instance"], r["strategy"], r["round"]) for r in records_of(scratch / "killed")]
    yield (f"Records after {landed} kills and resumes", "the 2,000 planned",
           f"{len(keys):,}, {len(set(keys)):,} distinct", len(keys) == len(set(keys)) == 2000)


def estimates(pruning: Path) -> Iterator[Row]:
    """On the first two instances of each point of each counting case."""
    truth: dict[tuple[str, str], dict[str, int]] = {}
    for record in records_of(pruning):
        counted = record["goal"] == "count" and record["status"] == "complete"
        if counted and record["instance"].endswith(("-0", "-1")):
            truth.setdefault((record["kernel"], record["instance"]), {})[record["strategy"]] = record["nodes"]
    probed = []
    for (kernel, instance), nodes in truth.items():
        found = json.loads(coppice(f"estimate {kernel} --json", pruning / "instances" / f"{instance}.txt"))
        probed += [0.5 <= each["nodes"] / nodes[each["strategy"]] <= 2
                   for each in found["estimates"] if each["strategy"] in nodes and not each["exact"]]
    yield ("`estimate` within 2×, of trees too large to walk in its second", "9 in 10",
           f"{sum(probed)} of {len(probed)}", sum(probed) >= 0.9 * len(probed) > 0)


def whole_commands() -> Iterator[Row]:
    seconds, _ = timed("check")
    yield "`coppice check`", "under 30 s", f"{seconds:.1f} s", seconds < 30
    seconds, stars = timed("solve magic-star --set points=12 --set clues=0 --goal count --threads 2")
    yield (f"All {int(stars):,} magic stars of 12 points, 2 threads", "about 60 s",
           f"{seconds:.1f} s", seconds <= 60)


def main() -> None:
    print("| What | Target | Measured | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for rows in (overhead(scratch), growth(scratch), many_instances(scratch), kills(scratch),
                     estimates(Path(sys.argv[2])), whole_commands()):
            for what, target, measured, met in rows:
                print(f"| {what} | {target} | {measured} | {'met' if met else 'missed'} |", flush=True)


if __name__ == "__main__":
    main()
