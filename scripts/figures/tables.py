"""One function for each table: its header, then its rows."""

import json
from collections.abc import Iterator
from pathlib import Path

from .rig import ROOT, Rig

Table = Iterator[list[str]]
MILLION = 1_000_000


def micro(seconds: float, count: int) -> str:
    each = seconds * 1e6 / count
    return f"{each:#.3g}".rstrip(".") if each < 999 else f"{float(f'{each:.3g}'):,.0f}"


def times(ratio: float) -> str:
    return f"{ratio:.1f}x"


def solving(rig: Rig) -> Table:
    yield ["Collection", "First solution, µs", "Crate, µs", "Ratio", "`--unique`, µs", "Crate, µs", "Ratio"]
    for name, source in rig.collections.items():
        # As many puzzles as the crate solves in a second, up to a million.
        count = min(MILLION, int(1000 / rig.peer("first", rig.images(source, 1000))()))
        file, row = rig.images(source, count), [name]
        for work, flags in ("first", []), ("unique", ["--unique"]):
            ours, peer = rig.best(rig.ours("solve", file, *flags), rig.peer(work, file))
            row += [micro(ours, count), micro(peer, count), times(peer / ours)]
        yield row


def instruction_sets(rig: Rig) -> Table:
    one = rig.images(rig.easy, 1)
    names = [name for name in ("avx512", "avx2", "sse4.2", "neon") if rig.accepts("solve", one, "--instruction-set", name)]
    yield ["`solve`, µs each", *(f"`{name}`" for name in names)]
    for source, count in (rig.easy, MILLION), (rig.sparse, MILLION), (rig.hard, 50_000):
        file = rig.images(source, count)
        best = rig.best(*(rig.ours("solve", file, "--instruction-set", name) for name in names))
        yield [source.stem, *(micro(took, count) for took in best)]


def formats(rig: Rig) -> Table:
    yield ["A million easy puzzles", "One thread, ms", "Against lines", "Gain from a second thread"]
    lines = rig.images(rig.easy, MILLION)
    csv = rig.file("csv", b"quizzes,solutions\n" + rig.output("solve", lines, "--to", "pairs"))
    jobs = {"`solve`, lines": ("solve", lines), "`solve`, CSV with solutions": ("solve", csv)}
    jobs["`check`, the same CSV"] = ("check", csv)
    for layout in "gfg", "jutge", "packed", "pretty", "jsonl", "npy":
        jobs[f"`solve`, {layout}"] = ("solve", rig.file(layout, rig.output("convert", lines, "--to", layout)))
    flat = rig.file("flat", b" ".join(filter(None, (rig.folder / "jutge").read_bytes().split(b"\n"))))
    jobs["`solve`, jutge on one line"] = ("solve", flat)
    best = rig.best(*(rig.ours(*args) for args in jobs.values()), rounds=2)
    for (name, args), one in zip(jobs.items(), best):
        [gain] = rig.gains(rig.ours(*args), rig.ours(*args, threads=2), rounds=2)
        yield [name, f"{one * 1e3:.0f}", times(one / best[0]), times(gain)]
    for _, file in jobs.values():
        file.unlink(missing_ok=True)


def tables(rig: Rig) -> Table:
    yield ["A million easy puzzles with their solutions", "One thread, ms", "Two threads, ms"]
    rig.file("in.csv", b"puzzle,answer\n" + rig.output("solve", rig.images(rig.easy, MILLION), "--to", "pairs"))
    for kind in "jsonl", "parquet":
        rig.output("convert", rig.folder / "in.csv", "-o", rig.folder / f"in.{kind}")
    for name, command, source, target in [
        ("`solve`, CSV to CSV", "solve", "csv", "csv"),
        ("`solve`, CSV to `.csv.zst`", "solve", "csv", "csv.zst"),
        ("`solve`, CSV to `.csv.gz`", "solve", "csv", "csv.gz"),
        ("`solve`, JSON Lines to JSON Lines", "solve", "jsonl", "jsonl"),
        ("`solve`, CSV to Parquet", "solve", "csv", "parquet"),
        ("`solve`, Parquet to Parquet", "solve", "parquet", "parquet"),
        ("`check`, Parquet", "check", "parquet", "txt"),
    ]:
        args = command, rig.folder / f"in.{source}", "-o", rig.folder / f"out.{target}"
        yield [name, *(f"{took * 1e3:.0f}" for took in rig.best(rig.ours(*args), rig.ours(*args, threads=2)))]
        args[-1].unlink()
    for file in rig.folder.glob("in.*"):
        file.unlink()


def sizes(rig: Rig) -> Table:
    yield ["Size", "Puzzles", "`solve --unique`, µs each", "`generate`, µs each"]
    for size, kind, count, drawn, flags in [
        (4, "minimal", MILLION, 50_000, []),
        (6, "minimal", 300_000, 10_000, []),
        (16, "minimal", 300, 5, []),
        (25, "300 clues", 100, 5, ["--clues", 300]),
    ]:
        file = rig.images(ROOT / "datasets" / f"{size}x{size}.txt", count)
        drawing = rig.ours("generate", "--size", size, "-n", drawn, "--seed", rig.seed, *flags)
        solved, generated = rig.best(rig.ours("solve", "--unique", file), drawing)
        yield [f"{size}x{size}", kind, micro(solved, count), micro(generated, drawn)]


def nested(rig: Rig) -> Table:
    yield ["`rate --nested`", "Puzzles", "Seconds each"]
    sources = (rig.collections.get("top1465", rig.hard), 500), (rig.hard, 150)
    puzzles = b"".join(rig.images(source, count).read_bytes() for source, count in sources)
    rated = list(map(json.loads, rig.output("rate", "--nested", "--to", "jsonl", stdin=puzzles).splitlines()))
    for low, high in (9.1, 9.9), (10.0, 10.9), (11.0, 11.9):
        band = [record["puzzle"] for record in rated if low <= float(record["rating"]) <= high][:20]
        if band:
            [took] = rig.best(rig.ours("rate", "--nested", rig.file("band", "\n".join(band).encode())))
            yield [f"Rated {low} to {high}", str(len(band)), f"{took / len(band):#.2g}"]


def threads(rig: Rig) -> Table:
    yield ["Workload", "Two threads", "Two processes", "Serial, ms", "`dd`, ms", "Serial share", "Implied limit"]
    workloads = {f"{rig.hard.stem}, as it is": rig.hard}
    for source in rig.sparse, rig.easy:
        workloads[f"{source.stem}, a million"] = rig.images(source, MILLION, source.stem)
    solved, copy = rig.folder / "solved", rig.folder / "copy"
    for name, file in workloads.items():
        halves = '"$@" --shard 1/2 & "$@" --shard 2/2 && wait $!'
        apart = rig.process(["sh", "-c", halves, "sh", rig.binary, "solve", file, "-q", "-j1"], cores=2)
        gains = rig.gains(rig.ours("solve", file), rig.ours("solve", file, threads=2), apart, rounds=5)
        runs = []
        for _ in range(rig.runs):
            solved.unlink(missing_ok=True)
            copy.unlink(missing_ok=True)
            split = rig.cpu_seconds([rig.binary, "solve", file, "-q", "-j2", "-o", solved])
            runs.append((*split, rig.cpu_seconds(["dd", f"if={solved}", f"of={copy}", "bs=512K", "status=none"])[0]))
        serial, whole, copying = map(min, zip(*runs))
        figures = [f"{serial * 1e3:.1f}", f"{copying * 1e3:.1f}", f"{serial / whole:.1%}", f"{whole / serial:.0f}x"]
        yield [name, *(f"{gain:.2f}x" for gain in gains), *figures]


def others(rig: Rig) -> Table:
    yield ["Work", "µs each", "Crate, µs", "Ratio"]
    originals = rig.output("convert", rig.tricky, "--to", "lines")
    twins = originals + rig.output("augment", "--seed", rig.seed, stdin=originals)
    twins, records = rig.file("twins", twins), twins.count(b"\n")
    few = rig.images(rig.tricky, 5000)
    sparse = rig.file("sparse", b"..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....")
    for name, args, count, work, file, peer_count in [
        ("`dedup`, against its canonical form", ["dedup", twins], records, "canonical", few, 5000),
        ("`convert --canonical`, against the same", ["convert", "--canonical", few], 5000, "canonical", few, 5000),
        ("`generate`", ["generate", "-n", 20_000, "--seed", rig.seed], 20_000, "generate", few, 5000),
        ("`count`, per solution of a million", ["count", sparse, "--limit", MILLION], MILLION, "million", sparse, MILLION),
    ]:
        ours, peer = rig.best(rig.ours(*args), rig.peer(work, file))
        yield [name, micro(ours, count), micro(peer, peer_count), times(peer / peer_count / (ours / count))]


def own_commands(rig: Rig) -> Table:
    yield ["Work", "µs each"]
    minimal = rig.file("minimal", rig.output("generate", "-n", 10_000, "--seed", rig.seed))
    complete = rig.file("complete", rig.output("solve", minimal))
    easy = rig.images(rig.easy, 100_000)
    grids = ("\n".join(" ".join(line[at : at + 9]) for at in range(0, 81, 9)) for line in easy.read_text().split())
    prompts = rig.file("prompts", "".join(json.dumps({"prompt": f"Solve:\n{grid}\n"}) + "\n" for grid in grids).encode())
    for name, args, count in [
        ("`rate`, generated minimal puzzles", ["rate", minimal], 10_000),
        ("`explain --to jsonl`, the same", ["explain", minimal, "--to", "jsonl"], 10_000),
        ("`check`, easy puzzles in prompts in JSON Lines", ["check", prompts], 100_000),
        ("`select --clues`, easy puzzles", ["select", easy, "--clues", "17-40"], 100_000),
        ("`convert --canonical`, complete grids", ["convert", "--canonical", complete], 10_000),
        ("`minimize`, easy puzzles", ["minimize", easy, "--seed", rig.seed], 100_000),
        ("`split`, easy puzzles", ["split", easy, "--into", "/dev/null=1"], 100_000),
        ("`augment`, for each copy", ["augment", easy, "--copies", 10, "--seed", rig.seed], MILLION),
    ]:
        yield [name, micro(rig.best(rig.ours(*args))[0], count)]


def worst_cases(rig: Rig) -> Table:
    yield ["Work", "Time"]
    one = rig.images(rig.hard, 1)
    yield ["The whole process for one hard puzzle", f"{rig.best(rig.ours('solve', one), rounds=5)[0] * 1e3:.1f} ms"]
    data = ROOT / "tests" / "data"
    for source in rig.hard, data / "slow-tail.csv":
        [took] = rig.best(rig.ours("check", rig.images(source, 10_000)))
        yield [f"`check`, mean over symmetries of {source.stem}", f"{micro(took, 10_000)} µs"]
    for command in ["check"], ["solve", "--smallest"]:
        finds = (data / "climbed.txt").read_bytes().splitlines()
        took = max(rig.best(rig.ours(*command, rig.file("find", find)))[0] for find in finds)
        yield [f"`{' '.join(command)}`, whole process, on the worst hill-climbed grid", f"{took * 1e3:.1f} ms"]


def memory(rig: Rig) -> Table:
    yield ["Work, on two threads", "Seconds", "Peak resident MB"]

    def row(name: str, *args: object, piped: Path | None = None, code: int = 0, threads: int = 2) -> list[str]:
        seconds, peak = min(rig.peak(*args, piped=piped, code=code, threads=threads) for _ in range(3))
        return [name, f"{seconds:.2f}", f"{peak / 1e6:.0f}"]

    small, large = rig.images(rig.easy, MILLION), rig.folder / "large"
    rig.output("augment", small, "--copies", 10, "--seed", rig.seed, "-o", large)
    yield row("`solve`, a million easy puzzles", "solve", small)
    yield row("`solve`, ten million (820 MB)", "solve", large)
    yield row("The same through a pipe", "solve", piped=large)
    for count in 16, 64:
        yield row(f"The same from the file, with `-j{count}`", "solve", large, threads=count)
    for kind in "npy", "Parquet":
        binary = rig.folder / f"large.{kind.lower()}"
        rig.output("convert", large, "-o", binary)
        yield row(f"The same from and to {kind}", "solve", binary)
        binary.unlink()
    rig.output("generate", "-n", 10 * MILLION, "--clues", 60, "--seed", rig.seed, "-o", large)
    yield row("`dedup`, ten million different puzzles", "dedup", large)
    large.unlink()
    start = b"id,puzzle\n1," + small.read_bytes()[:82]
    for name, text, filler in ("one line", b"", b"1"), ("an open quote", start + b'2,"', b"1\n"), ("`[`", b"", b"["):
        yield row(f"Refusing 150 MB of {name}", "solve", rig.file("bad", text + filler * (150 * MILLION // len(filler))), code=2)


IN_ORDER = solving, instruction_sets, formats, tables, threads, others, own_commands, sizes, nested, worst_cases, memory
ALL = {table.__name__: table for table in IN_ORDER}
