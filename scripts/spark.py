#!/usr/bin/env python3
"""Runs ninefold over one file on Apache Spark, with one task for each shard.

    spark-submit scripts/spark.py [--shards N] [--binary PATH] INPUT OUTPUT COMMAND [FLAG...]

INPUT, the folders of the outputs and the binary must have the same paths on the driver and on every
executor. Each output gets what a single run would write; for check, OUTPUT gets the counts of the
verdicts. Bad records make the exit code 1, except for solve, count and convert, where it stays 0.
After any other failure it is 2, and no output file has changed.
"""

# This stays one file with no dependency but pyspark, so that spark-submit can ship it as it is.
# It runs on Python 3.9 or later, which the executors need too.

from __future__ import annotations

import argparse
import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

COMMANDS = ("solve", "count", "convert", "check", "rate", "explain", "minimize", "select")
EXIT_0_ON_BAD_RECORDS = ("solve", "count", "convert")
CHECK_OUTPUTS = ("--report", "--annotate", "--keep", "--reject")
# Each is joined to its value with "=": the script looks at that of --to, and the others may look like flags.
JOINED_FLAGS = ("--to", "--no-solution-text", "--multiple-text", "--blank")
VERDICTS = ("ok", "malformed", "conflict", "gave_up", "no_solution", "wrong_solution", "multiple", "not_minimal")
COMPRESSED_SUFFIXES = (".gz", ".zst", ".zstd")
# Each shard writes a whole file of these formats, which start with these bytes.
UNJOINABLE_FORMATS = {"npy": b"\x93NUMPY", "Parquet": b"PAR1"}
# Pages cannot be joined either, and the binary writes none of the other pictures.
PICTURE_SUFFIXES = (".html", ".htm", ".pdf", ".svg", ".png")
# The first of this many shards is empty, so running it tests the flags and the format, and no puzzle.
TRIAL_SHARDS = 2**63
# These numbers of the statistics are the same in every shard. The others add up.
SETTINGS = ("seed", "size")

Stats = dict[str, Any]


class JobError(Exception):
    """The job cannot finish. The message is for the user."""


@dataclass(frozen=True)
class ShardResult:
    code: int
    stats: str
    messages: str


@dataclass(frozen=True)
class Cluster:
    """The executors. `map` calls a function on each number, as a task of its own, and keeps their order."""

    cores: int
    cores_per_task: int
    map: Callable[[Callable[[int], ShardResult], range], list[ShardResult]]


Connect = Callable[[], AbstractContextManager[Cluster]]


@contextmanager
def spark_cluster() -> Iterator[Cluster]:
    try:
        from pyspark.sql import SparkSession
    except ImportError as error:
        raise JobError("pyspark is missing: start this script with spark-submit") from error

    def map_as_tasks(work: Callable[[int], ShardResult], numbers: range) -> list[ShardResult]:
        try:
            return list(context.parallelize(numbers, len(numbers)).map(work).collect())
        except Exception as error:
            cause = str(getattr(error, "java_exception", error)).partition("\n")[0]
            raise JobError(f"Spark could not finish the job: {cause}") from error

    with SparkSession.builder.appName("ninefold").getOrCreate() as spark:
        context = spark.sparkContext
        yield Cluster(context.defaultParallelism, int(context.getConf().get("spark.task.cpus", "1")), map_as_tasks)


@dataclass(frozen=True)
class Output:
    """An output as the user named it, its temporary folder, and the folder in that which holds its parts."""

    name: str
    folder: Path
    parts: Path

    @staticmethod
    def create(name: str, folder: Path) -> Output:
        """Executors may run as another user, so anyone may write parts who has been told where.

        Others can pass through the outer folder but not list it, so the inner one's random name stays unknown.
        """
        parts = Path(tempfile.mkdtemp(dir=folder))
        parts.chmod(0o777)
        folder.chmod(0o711)
        return Output(name, folder, parts)

    def part(self, number: int) -> Path:
        """A part has the extension of the whole, which tells the binary how to write it."""
        return self.parts / f"{number}{''.join(Path(self.name).suffixes[-2:])}"

    def uncompressed(self) -> Output:
        """The same output, with parts that can be read as they are."""
        return replace(self, name=uncompressed_name(self.name))

    def join(self, numbers: range) -> None:
        """Compressed parts join like plain ones, as gzip members or zstd frames."""
        with open(self.folder / "whole", "wb") as whole:
            for number in numbers:
                with open(self.part(number), "rb") as part:
                    shutil.copyfileobj(part, whole)
                self.part(number).unlink()

    def write(self, text: str) -> None:
        """Gives it a short text in place of parts."""
        (self.folder / "whole").write_bytes(compress(text.encode(), Path(self.name).suffix.lower()))

    def publish(self) -> None:
        whole = self.folder / "whole"
        if is_stream(self.name):
            stream = os.dup(sys.stdout.fileno()) if self.name == "-" else self.name
            # As in a single run, a reader that went away is no error.
            with suppress(BrokenPipeError), open(whole, "rb") as source, open(stream, "ab") as sink:
                shutil.copyfileobj(source, sink)
        else:
            target = os.path.realpath(self.name)
            if os.path.exists(target):
                shutil.copymode(target, whole)
            os.replace(whole, target)


def uncompressed_name(name: str) -> str:
    stem, suffix = os.path.splitext(name)
    return stem if suffix.lower() in COMPRESSED_SUFFIXES else name


def compress(data: bytes, suffix: str) -> bytes:
    if suffix == ".gz":
        return gzip.compress(data, mtime=0)
    if suffix in (".zst", ".zstd"):
        # Python has no zstd before 3.14. This is a frame of one stored block, which holds 128 KiB (RFC 8878).
        frame_header = b"\x28\xb5\x2f\xfd\xa0" + len(data).to_bytes(4, "little")
        last_block_header = (len(data) << 3 | 1).to_bytes(3, "little")
        return frame_header + last_block_header + data
    return data


def is_stream(name: str) -> bool:
    """Whether an output is written directly, as standard output, a device or a FIFO is, and not replaced."""
    is_descriptor = name in ("-", "/dev/stderr") or name.startswith(("/dev/fd/", "/proc/"))
    return is_descriptor or (os.path.exists(name) and not os.path.isfile(name))


def is_same_file(first: str, second: str) -> bool:
    if os.path.exists(first) and os.path.exists(second):
        return os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)


def refuse_pictures(names: Iterable[str], flags: Sequence[str]) -> None:
    """The binary never sees the name of --stats, and for the others its advice would be to drop --shard."""
    pictures = [name for name in names if uncompressed_name(name).lower().endswith(PICTURE_SUFFIXES)]
    if "--to=html" in flags:
        pictures.append("--to html")
    if pictures:
        raise JobError(f"{pictures[0]}: shards of a page cannot be joined; for pictures, run ninefold without Spark")


def open_outputs(source: str, names: dict[str, str], cleanup: ExitStack) -> dict[str, Output]:
    """Checks the output of each flag, and makes its temporary folder beside it."""
    if list(names.values()).count("-") > 1:
        raise JobError("only one output can be standard output")
    outputs = {}
    files = [source]
    for flag, name in names.items():
        if os.path.isdir(name) or not os.path.basename(name):
            raise JobError(f"{name}: is a folder")
        if not is_stream(name):
            if any(is_same_file(name, other) for other in files):
                raise JobError(f"{name}: is the same file as the input or another output")
            if os.path.exists(name) and not os.access(name, os.W_OK):
                raise JobError(f"{name}: may not be written")
            files.append(name)
        parent = os.getcwd() if is_stream(name) else os.path.dirname(os.path.realpath(name))
        try:
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix=".ninefold-", dir=parent))
            outputs[flag] = Output.create(name, Path(folder))
        except OSError as error:
            raise JobError(f"{name}: cannot write in {parent}: {error.strerror}") from error
    return outputs


@dataclass(frozen=True)
class Job:
    """A command line, and the outputs that its shards write parts of, by flag."""

    command: list[str]
    outputs: dict[str, Output]
    shards: int = TRIAL_SHARDS
    threads: int = 1

    def run_shard(self, number: int) -> ShardResult:
        """The binary writes each part whole or not at all, so Spark may retry or duplicate the task."""
        flags = ["--shard", f"{number}/{self.shards}", "-j", str(self.threads), "-q", "--stats", "-"]
        flags += [f"{flag}={output.part(number)}" for flag, output in self.outputs.items()]
        try:
            # The driver must be able to read the parts, whatever the executor's own umask is.
            command = [*self.command, *flags]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", umask=0o022)
        except OSError as error:
            return ShardResult(2, "", f"cannot run {self.command[0]}: {error.strerror}")
        messages = done.stderr
        for output in self.outputs.values():
            messages = messages.replace(str(output.part(number)), output.name)
        return ShardResult(done.returncode, done.stdout, messages)


def failure(result: ShardResult) -> str | None:
    """Why a shard did not finish, or None if it did."""
    if result.code in (0, 1) and result.stats.startswith("{"):
        return None
    if result.code < 0:
        return f"killed by signal {-result.code}"
    # The binary's last message follows any diagnostics about records.
    return ("\n" + result.messages).rpartition("\nninefold: ")[2].strip() or f"exit code {result.code}, with no message"


def merge_values(values: Sequence[Any]) -> object:
    """Numbers add up, objects merge key by key, and of anything else the first that is not null is kept."""
    known = [value for value in values if value is not None]
    if not known:
        return None
    if isinstance(known[0], dict):
        return merge_objects(known)
    return sum(known) if type(known[0]) in (int, float) else known[0]


def merge_objects(objects: Sequence[Stats]) -> Stats:
    keys = list(dict.fromkeys(key for one in objects for key in one))
    if all(key.isdecimal() for key in keys):
        keys.sort(key=int)
    return {key: merge_values([one.get(key) for one in objects]) for key in keys}


def merge_stats(shards: Sequence[Stats], seconds: float, tasks_at_once: int) -> Stats:
    stats = merge_objects(shards)
    stats.update({key: shards[0][key] for key in SETTINGS if key in stats})
    stats["seconds"] = seconds
    stats["puzzles_per_second"] = stats["records"] / max(seconds, 1e-9)
    stats["threads"] = shards[0]["threads"] * min(len(shards), tasks_at_once)
    return stats


def skipped_lines(stats: Stats) -> str:
    """A clause that counts the lines that were in no record, if there were any."""
    count = stats.get("skipped_lines")
    return f"; {count:,} {'line' if count == 1 else 'lines'} skipped" if count else ""


def need_nested(stats: Stats) -> str:
    """A clause that counts the puzzles that were too hard to finish, if there were any."""
    count = stats.get("need_nested")
    return f"; {count:,} {'needs' if count == 1 else 'need'} --nested" if count else ""


def stored_solutions(stats: Stats) -> str:
    """How many stored solutions are valid, and how many records have one, unless all do."""
    stored, records = stats["solutions_stored"], stats["records"]
    coverage = f"; found in {stored:,} of {records:,} records" if stored < records else ""
    return f"Stored solutions: {stats['solutions_valid']:,} of {stats['solutions_checked']:,} valid{coverage}"


def verdict_table(stats: Stats, is_clean: bool) -> str:
    """What `check` writes to OUTPUT. The tables of the shards cannot be joined."""
    bad = stats["records"] - stats["ok"]
    verdict = f"{bad:,} bad" if bad else "none bad" if is_clean else "none bad, but not the expected number"
    lines = [f"{key}: {stats[key] or 'none'}" for key in ("format", "puzzle_column", "solution_column") if key in stats]
    lines += [f"{stats['records']:,} records, {verdict}{skipped_lines(stats)}", ""]
    lines += [f"{name:<15}{stats[name]:>15,}" for name in VERDICTS if stats.get(name) is not None]
    if stats.get("solutions_checked"):
        lines += ["", stored_solutions(stats)]
    return "\n".join(lines) + "\n"


def natural(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("expected a whole number")
    return int(text)


def join_values(flags: Sequence[str]) -> Iterator[str]:
    words = iter(flags)
    for word in words:
        value = next(words, None) if word in JOINED_FLAGS else None
        yield word if value is None else f"{word}={value}"


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Takes the flags that concern the whole job out of `flags`, and leaves the rest for the binary."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shards", type=natural, help="default: four for each core of the cluster")
    parser.add_argument("--binary", default="ninefold")
    parser.add_argument("input")
    parser.add_argument("output")
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    args = parser.parse_args(argv)

    own = argparse.ArgumentParser(usage="%(prog)s INPUT OUTPUT COMMAND [FLAG...]", allow_abbrev=False)
    own.add_argument("-j", "--threads", type=natural, help="for each task; default: spark.task.cpus")
    own.add_argument("-q", "--quiet", action="store_true")
    if args.command == "check":
        own.add_argument("--expect", type=natural, help="the number of records in all shards together")
    own.add_argument("-o", "--output", "--shard", dest="reserved", help=argparse.SUPPRESS)
    for flag in ("--stats", *CHECK_OUTPUTS):
        own.add_argument(flag, dest=flag, metavar="FILE")
    args, flags = own.parse_known_args(list(join_values(args.flags)), args)
    if args.reserved is not None:
        own.error("the script sets -o and --shard itself, from OUTPUT and --shards")
    args.flags = flags
    named = {"--output": args.output, **{flag: getattr(args, flag) for flag in ("--stats", *CHECK_OUTPUTS)}}
    args.outputs = {flag: "-" if name == "/dev/stdout" else name for flag, name in named.items() if name is not None}
    return args


def try_out(job: Job) -> tuple[Job, str]:
    """Runs an empty shard on the driver. Returns the job, with one seed for all shards, and the notes on its flags."""
    plain_outputs = {flag: output.uncompressed() for flag, output in job.outputs.items()}
    trial = replace(job, outputs=plain_outputs).run_shard(1)
    if reason := failure(trial):
        raise JobError(reason)
    for flag, output in plain_outputs.items():
        part = output.part(1).read_bytes()
        # An executor of another user could not replace it.
        output.part(1).unlink()
        for kind, magic in UNJOINABLE_FORMATS.items():
            if part.startswith(magic):
                name = job.outputs[flag].name
                raise JobError(f"{name}: shards of {kind} cannot be joined; write text, such as a .csv, and convert it")
    seed = json.loads(trial.stats).get("seed")
    if seed is not None and not any(flag.partition("=")[0] == "--seed" for flag in job.command):
        job = replace(job, command=[*job.command, f"--seed={seed}"])
    return job, trial.messages


def refuse_failures(results: Sequence[ShardResult]) -> None:
    if failed := [(number, reason) for number, result in enumerate(results, 1) if (reason := failure(result))]:
        number, reason = failed[0]
        raise JobError(f"{len(failed)} of {len(results)} shards failed; shard {number}: {reason}")


def closing_lines(results: Sequence[ShardResult], notes: str, stats: Stats, quiet: bool) -> Iterator[str]:
    """The messages of the shards, less the notes and warnings that are already shown, and then a summary."""
    shown = set(notes.splitlines())
    for line in (line for result in results for line in result.messages.splitlines()):
        if line not in shown:
            yield line
        if line.startswith("ninefold: warning:"):
            shown.add(line)
    if faulty := sum(result.code for result in results):
        yield f"{faulty} of {len(results)} shards had bad records"
    if stats["records"] == 0:
        yield "ninefold: the input is empty: 0 records"
    if not quiet:
        counts = ", ".join(f"{stats[name]:,} {name}" for name in VERDICTS if stats.get(name) or name == "ok")
        remarks = skipped_lines(stats) + need_nested(stats)
        yield f"{stats['records']:,} records: {counts}{remarks}; {stats['seconds']:.1f} s"


def run(args: argparse.Namespace, outputs: dict[str, Output], connect: Connect) -> int:
    sharded = {flag: output for flag, output in outputs.items() if flag != "--stats"}
    binary = os.path.abspath(args.binary) if os.sep in args.binary else args.binary
    job, notes = try_out(Job([binary, args.command, os.path.realpath(args.input), *args.flags], sharded))
    sys.stderr.write(notes)

    with connect() as cluster:
        threads = cluster.cores_per_task if args.threads is None else args.threads
        job = replace(job, shards=args.shards or 4 * cluster.cores, threads=threads)
        numbers = range(1, job.shards + 1)
        start = time.monotonic()
        results = cluster.map(job.run_shard, numbers)
        seconds = time.monotonic() - start
    refuse_failures(results)

    tasks_at_once = max(1, cluster.cores // cluster.cores_per_task)
    stats = merge_stats([json.loads(result.stats) for result in results], seconds, tasks_at_once)
    is_clean = all(result.code == 0 for result in results) and (stats["records"] > 0 or args.command != "check")
    if (expected := getattr(args, "expect", None)) not in (None, stats["records"]):
        print(f"ninefold: expected {expected:,} records, found {stats['records']:,}", file=sys.stderr)
        is_clean = False
    for flag, output in outputs.items():
        if flag == "--stats":
            output.write(json.dumps(stats, indent=2) + "\n")
        elif flag == "--output" and args.command == "check":
            output.write(verdict_table(stats, is_clean))
        else:
            output.join(numbers)
    # Streams go first: writing to one can fail, and then no file must have changed.
    for output in sorted(outputs.values(), key=lambda output: not is_stream(output.name)):
        output.publish()

    sys.stderr.writelines(line + "\n" for line in closing_lines(results, notes, stats, args.quiet))
    return 0 if is_clean or args.command in EXIT_0_ON_BAD_RECORDS else 1


def main(argv: Sequence[str], connect: Connect = spark_cluster) -> int:
    """Returns the exit code."""
    args = parse(argv)
    try:
        refuse_pictures(args.outputs.values(), args.flags)
        with ExitStack() as cleanup:
            return run(args, open_outputs(args.input, args.outputs, cleanup), connect)
    except (JobError, OSError) as error:
        print(f"ninefold: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    # Exiting by an exception removes the temporary folders.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    sys.exit(main(sys.argv[1:]))
