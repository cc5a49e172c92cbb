"""Building the programs, making workloads, and timing processes."""

import json
import os
import random
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Runs something once and gives its seconds.
Trial = Callable[[], float]


def build_peer_and_binary() -> tuple[str, str]:
    command = "cargo bench -q --locked --features parquet --bench peer --no-run --message-format json".split()
    messages = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    programs = {m["target"]["name"]: m["executable"] for m in messages if m.get("executable")}
    return programs["peer"], programs["ninefold"]


def pinned(cores: int) -> Callable[[], None]:
    return lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


class Rig:
    def __init__(self, folder: Path, corpus: str | None, runs: int, seed: int) -> None:
        self.folder, self.runs, self.seed = folder, runs, seed
        self.peer_program, self.binary = build_peer_and_binary()
        bundled = [ROOT / "datasets" / f"{name}.txt" for name in ("easy", "minimal", "hard")]
        self.collections = {path.stem: path for path in (sorted(Path(corpus).iterdir()) if corpus else bundled)}
        self.easy = self.collections.get("kaggle", bundled[0])
        self.sparse = self.collections.get("17-clue", bundled[1])
        self.tricky = self.collections.get("diabolical", bundled[1])
        self.hard = self.collections.get("hardest", bundled[2])

    def output(self, *args: object, stdin: bytes = b"") -> bytes:
        return subprocess.run([self.binary, *map(str, args), "-q"], input=stdin, capture_output=True, check=True).stdout

    def accepts(self, *args: object) -> bool:
        return subprocess.run([self.binary, *map(str, args)], capture_output=True).returncode == 0

    def file(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def images(self, source: Path, count: int, name: str = "images") -> Path:
        """Random symmetries of puzzles from all over a collection, in random order."""
        puzzles = self.output("convert", source, "--to", "lines").splitlines(keepends=True)
        chosen = b"".join(random.Random(self.seed).choices(puzzles, k=count))
        return self.file(name, self.output("augment", "--seed", self.seed, stdin=chosen))

    def process(self, command: list[object], cores: int = 1, code: tuple[int, ...] = (0, 1)) -> Trial:
        """A whole process, with its output discarded."""

        def trial() -> float:
            allowed, null = os.sched_getaffinity(0), subprocess.DEVNULL
            pinned(cores)()
            start = time.perf_counter()
            done = subprocess.run(list(map(str, command)), stdout=null, stderr=null)
            took = time.perf_counter() - start
            os.sched_setaffinity(0, allowed)
            assert done.returncode in code, f"exit {done.returncode} from {command}"
            return took

        return trial

    def ours(self, *args: object, threads: int = 1) -> Trial:
        return self.process([self.binary, *args, "-q", f"-j{threads}"], threads)

    def peer(self, work: str, file: Path) -> Trial:
        return lambda: float(subprocess.check_output([self.peer_program, work, file], preexec_fn=pinned(1)))

    def best(self, *trials: Trial, rounds: int = 1) -> list[float]:
        """The best time of each. They take turns, so that a noisy spell hits all alike."""
        return [min(times) for times in zip(*([trial() for trial in trials] for _ in range(self.runs * rounds)))]

    def gains(self, base: Trial, *others: Trial, rounds: int = 1) -> list[float]:
        """How much faster each is than `base`, as the median over turns. Best times would mislead,
        since two cores are quiet at once less often than one."""
        turns = [(base(), [other() for other in others]) for _ in range(self.runs * rounds)]
        return [statistics.median(gain) for gain in zip(*([one / took for took in rest] for one, rest in turns))]

    def cpu_seconds(self, command: list[object]) -> tuple[float, float]:
        """The processor time of a process's first thread, and that of all its threads."""
        child = subprocess.Popen(list(map(str, command)))
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        first = int(Path(f"/proc/{child.pid}/task/{child.pid}/schedstat").read_text().split()[0]) / 1e9
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        assert child.returncode == 0, command
        return first, usage.ru_utime + usage.ru_stime

    def peak(self, *args: object, piped: Path | None = None, code: int = 0, threads: int = 2) -> tuple[float, float]:
        """The seconds and the peak resident bytes of one run on two cores."""
        figures = self.folder / "peak"
        command = ["/usr/bin/time", "-qf", "%M", "-o", figures, self.binary, *args, "-q", f"-j{threads}"]
        if piped:
            command = ["sh", "-c", 'cat "$0" | "$@"', piped, *command]
        return self.process(command, 2, (code,))(), int(figures.read_text()) * 1024
