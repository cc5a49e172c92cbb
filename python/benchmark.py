#!/usr/bin/env python3
"""Times the package against its targets, and exits with 1 if it misses one.

`solve` on a million rows must be no slower than the command on the same puzzles, `augment` on
256 rows with their solutions must take under 200 us, and `score` with `each=True` on 256 texts under
2 ms. Both builds should be release builds:

    cargo build --release && pip install . && python python/benchmark.py
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import ninefold

ROOT = Path(__file__).resolve().parents[1]
BATCH = 256
AUGMENT_TARGET_US = 200
REWARD_TARGET_US = 2000


def write_lines(grids: NDArray[np.uint8], path: Path) -> None:
    text = np.full((len(grids), 82), ord("\n"), np.uint8)
    text[:, :81] = grids + ord("0")
    text.tofile(path)


def race_solve(dataset: str, binary: str, rows: int, repeats: int) -> bool:
    """The command reads a cached file and writes to the null device, so no disk slows it down."""
    seeds, _ = ninefold.read(ROOT / "datasets" / f"{dataset}.txt")
    puzzles = ninefold.augment(np.resize(seeds, (rows, 81)), seed=1)
    if not (ninefold.check(puzzles, ninefold.solve(puzzles)) == "ok").all():
        sys.exit("the package gave a wrong solution")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.txt")
        write_lines(puzzles, path)
        run_command = partial(subprocess.run, [binary, "solve", "-q", path, "-o", os.devnull], check=True)
        # They take turns, so that a busy moment costs both alike.
        rounds = [
            (timeit.timeit(partial(ninefold.solve, puzzles), number=1), timeit.timeit(run_command, number=1))
            for _ in range(repeats)
        ]
    package, command = map(min, zip(*rounds, strict=True))
    figures = f"{package * 1e3:.0f} ms, the command {command * 1e3:.0f} ms"
    return report(f"solve, {rows:,} {dataset} puzzles", figures, is_met=package <= command)


def time_augment(dtype: str, offset: int) -> bool:
    puzzles, solutions = (grids.astype(dtype) for grids in ninefold.generate(BATCH, seed=1, offset=offset))
    times = timeit.repeat(lambda: ninefold.augment(puzzles, solutions, offset=offset), number=1, repeat=2000)
    median = statistics.median(times) * 1e6
    name = f"augment, {BATCH} pairs, {dtype}, offset {offset}"
    return report(name, f"{median:.0f} us, target {AUGMENT_TARGET_US} us", is_met=median < AUGMENT_TARGET_US)


def time_reward() -> bool:
    """Each answer is a grid of nine lines amid prose. Half are wrong, so their puzzles must be solved."""
    puzzles, solutions = ninefold.generate(BATCH, seed=1)
    solutions[::2, 0] = solutions[::2, 1]
    grids = ("\n".join(" ".join(map(str, row)) for row in grid.reshape(9, 9)) for grid in solutions)
    texts = [f"I filled in the singles first, and then the pairs. The solution is:\n\n{grid}\n" for grid in grids]
    reward = partial(ninefold.score, puzzles, texts, each=True)
    if ninefold.score(puzzles, texts, each=True)["outcome"].tolist() != ["wrong", "solved"] * (BATCH // 2):
        sys.exit("the package gave a wrong outcome")
    median = statistics.median(timeit.repeat(reward, number=1, repeat=500)) * 1e6
    figures = f"{median:.0f} us, target {REWARD_TARGET_US} us"
    return report(f"score, each of {BATCH} texts", figures, is_met=median < REWARD_TARGET_US)


def report(name: str, figures: str, is_met: bool) -> bool:
    print(f"{name:<40}{figures:<34}{'ok' if is_met else 'MISSED'}", flush=True)
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default=os.environ.get("NINEFOLD_BINARY", str(ROOT / "target/release/ninefold")))
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=7, help="the best of so many runs of solve counts")
    args = parser.parse_args()
    met = [race_solve(dataset, args.binary, args.rows, args.repeats) for dataset in ("easy", "minimal")]
    met += [time_augment("uint8", offset=0), time_augment("int64", offset=1), time_reward()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
