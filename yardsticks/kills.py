#!/usr/bin/env python3
"""Kills searches at random moments until they end, and holds each answer to an uninterrupted one's.

Usage: kills.py COPPICE
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

KILLS = 50
INTERVAL = 0.025  # seconds
SEARCHES = {
    "By masks, on vectors": "queens --set n=17",
    "By value, a deep tree": "uts --family sample --set tree=T3",
    "In place": "exact-cover --strategy fewest-options --set rows=4 --set columns=15",
    "Merging": "exact-cover --set rows=6 --set columns=10",
    "first": "queens --goal first --strategy scan --set n=29",
    "best": "quento --goal best --strategy in-place --set rows=9 --set columns=9 --set numbers=11",
}


@dataclass
class Ordeal:
    answer: dict[str, object] = field(default_factory=dict)
    kills: int = 0
    most_lost: float = 0  # seconds
    most_bytes: int = 0


def solve_through_kills(command: list[str], file: Path, mean_life: float, chance: random.Random) -> Ordeal:
    ordeal = Ordeal()
    while True:
        start = time.time()
        threads = ["--threads", str(chance.choice([1, 2, 3, 8]))]
        with subprocess.Popen(command + threads, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as search:
            try:
                life = chance.uniform(0, 2 * mean_life) if ordeal.kills < KILLS else None
                ordeal.answer = json.loads(search.communicate(timeout=life)[0])
                return ordeal
            except subprocess.TimeoutExpired:
                search.kill()
                killed = time.time()
        ordeal.kills += 1
        if file.exists() and (written := file.stat()).st_mtime > start:
            ordeal.most_lost = max(ordeal.most_lost, killed - written.st_mtime)
            ordeal.most_bytes = max(ordeal.most_bytes, written.st_size)


def row(coppice: str, name: str, arguments: str, chance: random.Random) -> str:
    command = [coppice, "solve", *arguments.split(), "--json"]
    truth = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "checkpoint")
        command += ["--checkpoint", str(file), "--checkpoint-every", f"{INTERVAL}s"]
        start = time.time()
        subprocess.run(command + ["--node-limit", "1"], capture_output=True)
        start_up = time.time() - start
        ordeal = solve_through_kills(command, file, INTERVAL + start_up + truth["seconds"] / KILLS / 2, chance)
    fields = {"count": ["solutions", "nodes"], "first": ["answer"], "best": ["objective"]}[truth["goal"]]
    if name == "Merging":
        fields.remove("nodes")  # a checkpoint does not hold the table
    is_same = all(ordeal.answer[each] == truth[each] for each in fields)
    return (f"| {name} | `{arguments}` | {ordeal.kills} | {'the same' if is_same else 'DIFFERENT'} "
            f"{' and '.join(fields)} | {ordeal.most_lost / INTERVAL:.1f} | {ordeal.most_bytes} |")


def main(coppice: str) -> None:
    print("| Search | Arguments | Kills | Outcome | Most intervals from a write to a kill | Largest file in bytes |")
    print("|:--|:--|--:|:--|--:|--:|")
    chance = random.Random(1)
    for name, arguments in SEARCHES.items():
        print(row(coppice, name, arguments, chance), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
