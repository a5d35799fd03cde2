#!/usr/bin/env python3
"""Times the default strategies of clique, exact-cover and queens on one thread, at their largest.

Usage: kernels.py COPPICE [GRAPHS], a folder of DIMACS files
"""

import gzip
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

NUMBERINGS = 7


def solve(coppice: str, *arguments: object) -> dict[str, Any]:
    command = [coppice, "solve", *map(str, arguments), "--engine", "sequential", "--json"]
    started = time.monotonic()
    record: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {**record, "command_seconds": time.monotonic() - started}


def renumbered(graph: Path, seed: int) -> str:
    """Seed 0 keeps the file's numbers."""
    text = gzip.decompress(graph.read_bytes()) if graph.suffix == ".gz" else graph.read_bytes()
    lines = [line.split() for line in text.decode().splitlines() if line]
    vertices = next(int(line[2]) for line in lines if line[0] == "p")
    numbers = list(range(1, vertices + 1))
    if seed > 0:
        random.Random(seed).shuffle(numbers)
    edges = [f"e {numbers[int(line[1]) - 1]} {numbers[int(line[2]) - 1]}\n" for line in lines if line[0] == "e"]
    return f"p edge {vertices} {len(edges)}\n" + "".join(edges)


def dense_graphs(coppice: str, folder: Path, file: Path) -> None:
    print(f"| Graph, in {NUMBERINGS} numberings | Clique | `rules`, median | Default, median | Default, slowest "
          "| Median ratio |\n|---|---|---|---|---|---|")
    for graph in sorted(folder.glob("*.clq*")):
        pairs = []
        for seed in range(NUMBERINGS):
            file.write_text(renumbered(graph, seed))
            pairs.append((solve(coppice, "clique", file, "--strategy", "rules", "--time-limit", "3s"),
                          solve(coppice, "clique", file)))
        sizes = sorted({new["objective"] for _, new in pairs})
        has_stopped = any(old["status"] != "complete" for old, _ in pairs)
        print(f"| {graph.name.split('.clq')[0]} | {', '.join(map(str, sizes))} "
              f"| {'≥' * has_stopped}{statistics.median(old['seconds'] for old, _ in pairs):.4f} s "
              f"| {statistics.median(new['seconds'] for _, new in pairs):.4f} s "
              f"| {max(new['seconds'] for _, new in pairs):.4f} s "
              f"| {'≤' * has_stopped}{statistics.median(new['seconds'] / old['seconds'] for old, new in pairs):.3f} |",
              flush=True)


def sparse_graphs(coppice: str, file: Path) -> None:
    print("| Sparse graph: vertices | Edges drawn | Command, with reading | Search | Memory |\n|---|---|---|---|---|")
    for vertices in (100_000, 1_000_000):
        with file.open("wb") as out:
            subprocess.run([coppice, "generate", "clique", "--family", "sparse", "--set", f"vertices={vertices}"],
                           stdout=out, check=True)
        record = solve(coppice, "clique", file)
        print(f"| {vertices:,} | {10 * vertices:,} | {record['command_seconds']:.1f} s | {record['seconds']:.2f} s "
              f"| {record['peak_memory_bytes'] >> 20} MiB |", flush=True)


def chains(coppice: str, file: Path) -> None:
    print("| Chain of dominoes: items | Search |\n|---|---|")
    for items in (20_000, 200_000):
        file.write_text(" ".join(f"c{i}" for i in range(items)) + "\n" +
                        "".join(f"c{i} c{i + 1}\n" for i in range(items - 1)))
        print(f"| {items:,} | {min(solve(coppice, 'exact-cover', file)['seconds'] for _ in range(5)):.4f} s |")


def queens(coppice: str) -> None:
    print("| Queens | Count | Time | Over the size before |\n|---|---|---|---|")
    before = None
    for size in (17, 18, 19):
        record = solve(coppice, "queens", "--set", f"n={size}")
        ratio = f"{record['seconds'] / before:.1f}" if before else ""
        print(f"| {size} | {record['solutions']:,} | {record['seconds']:.1f} s | {ratio} |", flush=True)
        before = record["seconds"]


def main(coppice: str, graphs: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "instance"
        if graphs:
            dense_graphs(coppice, Path(graphs), file)
            print()
        sparse_graphs(coppice, file)
        print()
        chains(coppice, file)
        print()
        queens(coppice)


if __name__ == "__main__":
    main(*sys.argv[1:])
