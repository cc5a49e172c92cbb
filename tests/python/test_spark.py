"""scripts/spark.py against single runs of the binary, with a loop standing in for the executors."""

import gzip
import json
import os
import stat
import subprocess
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import NoReturn

import pytest

import spark
from conftest import BINARY, ROOT

FAULTY = str(ROOT / "datasets/faulty.csv")
TIMING_KEYS = ("seconds", "puzzles_per_second", "threads")

Capture = pytest.CaptureFixture[str]


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Each test runs in an empty folder, but for `clean.txt`."""
    monkeypatch.chdir(tmp_path)
    Path("clean.txt").write_text("".join((ROOT / "datasets/easy.txt").read_text().splitlines(keepends=True)[:30]))


def in_turn(work: Callable[[int], spark.ShardResult], numbers: range) -> list[spark.ShardResult]:
    return [work(number) for number in numbers]


def submit(*args: str, binary: str = BINARY) -> int:
    cluster = spark.Cluster(cores=2, cores_per_task=1, map=in_turn)
    code = spark.main(["--binary", binary, "--shards", "5", *args], lambda: nullcontext(cluster))
    assert not list(Path().glob("**/.ninefold-*"))
    return code


def single(*args: str) -> bytes:
    done = subprocess.run([BINARY, *args], capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def untimed(stats: bytes) -> spark.Stats:
    return {key: value for key, value in json.loads(stats).items() if key not in TIMING_KEYS}


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("solve --unique", 0),
        ("solve --to lines --no-solution-text -q", 0),
        ("count --limit 9", 0),
        ("convert --to jsonl", 0),
        ("rate", 1),
        ("explain --steps 2", 1),
        ("minimize --seed 3", 1),
    ],
)
def test_output_and_statistics_are_those_of_a_single_run(command: str, code: int) -> None:
    words = command.split()
    assert submit(FAULTY, "out", *words, "--stats", "stats") == code
    assert Path("out").read_bytes() == single(*words, FAULTY, "--stats", "single")
    assert untimed(Path("stats").read_bytes()) == untimed(Path("single").read_bytes())


def test_executors_of_another_user_can_write_parts_that_the_driver_can_read() -> None:
    def as_a_stranger(work: Callable[[int], spark.ShardResult], numbers: range) -> list[spark.ShardResult]:
        (parts,) = Path().glob(".ninefold-*/*")
        assert [stat.S_IMODE(folder.stat().st_mode) for folder in (parts.parent, parts)] == [0o711, 0o777]
        assert not list(parts.iterdir())
        results = in_turn(work, numbers)
        assert {stat.S_IMODE(part.stat().st_mode) for part in parts.iterdir()} == {0o644}
        return results

    cluster = spark.Cluster(cores=2, cores_per_task=1, map=as_a_stranger)
    umask = os.umask(0o077)
    try:
        assert spark.main(["--binary", BINARY, "clean.txt", "out", "solve"], lambda: nullcontext(cluster)) == 0
    finally:
        os.umask(umask)
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600


def test_the_expected_records_are_those_of_all_shards() -> None:
    assert submit("clean.txt", "out", "check", "--expect", "30") == 0
    assert submit("clean.txt", "out", "check", "--expect", "6") == 1


def test_all_shards_share_a_seed_that_nobody_gave() -> None:
    assert submit("clean.txt", "out", "minimize", "--stats", "stats") == 0
    seed = json.loads(Path("stats").read_text())["seed"]
    assert Path("out").read_bytes() == single("minimize", "clean.txt", f"--seed={seed}")


def test_check_joins_every_output() -> None:
    names = [flag.removeprefix("--") for flag in spark.CHECK_OUTPUTS]
    assert submit(FAULTY, "table", "check", "--stats=stats", *(f"--{name}={name}" for name in names)) == 1
    stats = untimed(single("check", FAULTY, "--stats=-", *(f"--{name}=single-{name}" for name in names)))
    for name in names:
        assert Path(name).read_bytes() == Path(f"single-{name}").read_bytes()
    assert untimed(Path("stats").read_bytes()) == stats
    assert f"20 records, {20 - stats['ok']} bad" in Path("table").read_text()


def test_check_counts_the_lines_that_it_skipped(capfd: Capture) -> None:
    Path("noted").write_text(("# a comment\n" + Path("clean.txt").read_text()) * 3)
    assert submit("noted", "-", "check") == 0
    out, err = capfd.readouterr()
    assert "90 records, none bad; 3 lines skipped\n" in out
    assert "90 ok; 3 lines skipped" in err


def test_check_counts_the_records_that_store_a_solution(capfd: Capture) -> None:
    pairs = single("solve", "clean.txt", "--to", "pairs").decode().splitlines()
    pairs[-1] = pairs[-1].partition(",")[0] + ","
    Path("pairs.csv").write_text("\n".join(["puzzle,solution", *pairs, ""]))
    assert submit("pairs.csv", "-", "check") == 1
    assert "; found in 29 of 30 records\n" in capfd.readouterr().out


def test_rate_counts_the_puzzles_that_need_nested_chains(capfd: Capture) -> None:
    hard = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
    Path("hard.txt").write_text(Path("clean.txt").read_text() + hard + "\n")
    assert submit("hard.txt", "rated", "rate") == 0
    assert "; 1 needs --nested;" in capfd.readouterr().err


def test_check_passes_only_what_a_single_run_passes(capfd: Capture) -> None:
    assert submit("clean.txt", "-", "check") == 0
    assert "30 records, none bad\n" in capfd.readouterr().out
    Path("empty").touch()
    Path("short").write_text("31\n" + Path("clean.txt").read_text())
    for name in ("empty", "short"):
        assert submit(name, "-", "check") == 1
        assert "not the expected number" in capfd.readouterr().out


@pytest.mark.parametrize(("suffix", "magic"), [("gz", b"\x1f\x8b"), ("zst", b"\x28\xb5"), ("zstd", b"\x28\xb5")])
def test_the_name_chooses_the_compression(suffix: str, magic: bytes) -> None:
    assert submit("clean.txt", f"out.txt.{suffix}", "solve") == 0
    assert Path(f"out.txt.{suffix}").read_bytes().startswith(magic)
    assert single("convert", f"out.txt.{suffix}") == single("solve", "clean.txt")


def test_an_array_is_read_in_shards_and_written_only_as_text(capfd: Capture) -> None:
    single("convert", "clean.txt", "-o", "clean.npy")
    assert submit("clean.npy", "out.csv", "solve", "--stats", "stats") == 0
    assert Path("out.csv").read_bytes() == single("solve", "clean.npy", "--to", "csv", "--stats", "single")
    assert untimed(Path("stats").read_bytes()) == untimed(Path("single").read_bytes())
    assert submit("clean.npy", "out", "solve") == 2
    assert "cannot be joined" in capfd.readouterr().err


def test_short_texts_are_compressed_too() -> None:
    text = Path("clean.txt").read_bytes()
    assert gzip.decompress(spark.compress(text, ".gz")) == text
    Path("frame").write_bytes(spark.compress(text, ".zst"))
    assert single("convert", "frame") == text


def test_a_link_and_the_old_mode_are_kept() -> None:
    target = Path("elsewhere/target")
    target.parent.mkdir()
    target.write_text("old")
    target.chmod(0o640)
    Path("link").symlink_to(target)
    assert submit("clean.txt", "link", "solve") == 0
    assert Path("link").is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640
    assert target.read_bytes() == single("solve", "clean.txt")


@pytest.mark.parametrize(("flags", "threads"), [("-q", 2), ("-qj3", 6), ("-j 2 --quiet", 4), ("-q --threads=2", 4)])
def test_the_users_own_threads_and_quiet_are_honoured(flags: str, threads: int, capfd: Capture) -> None:
    assert submit("clean.txt", os.devnull, "solve", *flags.split(), "--stats", "-") == 0
    out, err = capfd.readouterr()
    assert (json.loads(out)["threads"], err) == (threads, "")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("clean.txt out solve --bogus", "--bogus"),
        ("clean.txt out solve --to golf", "cannot be joined"),
        ("clean.txt out.npy solve", "out.npy: shards of npy cannot be joined"),
        ("clean.txt out.zst solve --to npy", "out.zst: shards of npy cannot be joined"),
        ("clean.txt - check --keep kept.npy", "kept.npy: shards of npy cannot be joined"),
        ("clean.txt out.parquet solve", "Parquet"),
        ("clean.txt out.HTML.gz check", "out.HTML.gz: shards of a page cannot be joined; for pictures, run"),
        ("clean.txt out solve --to html", "--to html: shards of a page"),
        ("clean.txt out solve --stats stats.html", "stats.html: shards of a page"),
        ("clean.txt out.xz solve", "out.xz"),
        ("clean.txt out solve --keep kept", "--keep"),
        ("clean.txt out check --solutions clean.txt", "--solutions"),
        ("missing out solve", "missing"),
        ("clean.txt clean.txt solve", "same file"),
        ("clean.txt out check --keep ./out", "same file"),
        ("clean.txt - check --report -", "standard output"),
        ("clean.txt . solve", "is a folder"),
        ("clean.txt missing/out solve", "cannot write"),
        ("--binary ./missing clean.txt out solve", "cannot run"),
    ],
)
def test_a_mistake_is_refused_before_spark_starts(args: str, message: str, capfd: Capture) -> None:
    def connect() -> NoReturn:
        pytest.fail("Spark was started")

    assert spark.main(["--binary", BINARY, *args.split()], connect) == 2
    assert message in capfd.readouterr().err
    assert os.listdir() == ["clean.txt"]


@pytest.mark.parametrize("flags", ["-o other", "--shard 1/2", "-j many"])
def test_flags_of_the_script_are_usage_errors(flags: str, capfd: Capture) -> None:
    with pytest.raises(SystemExit, match="2"):
        submit("clean.txt", "out", "solve", *flags.split())
    assert flags.split()[0] in capfd.readouterr().err.partition("error:")[2]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("echo 'ninefold: disk full' >&2; exit 2", "disk full"), ("kill -s KILL $$", "killed by signal 9")],
)
def test_a_failed_shard_is_one_message_and_changes_nothing(fault: str, reason: str, capfd: Capture) -> None:
    Path("flaky").write_text(f'#!/bin/sh\ncase "$*" in *" 3/5 "*) {fault};; esac\nexec "{BINARY}" "$@"\n')
    Path("flaky").chmod(0o755)
    Path("out").write_text("old")
    assert submit("clean.txt", "out", "solve", "--stats", "stats", binary="./flaky") == 2
    assert capfd.readouterr().err == f"ninefold: 1 of 5 shards failed; shard 3: {reason}\n"
    assert Path("out").read_text() == "old"
    assert not Path("stats").exists()


def test_statistics_merge_by_their_kind() -> None:
    first = {"records": 4, "gave_up": None, "multiple": None, "clues": {"30": 4}, "format": "csv", "seed": 7}
    second = {"records": 6, "gave_up": None, "multiple": 2, "clues": {"9": 1, "30": 5}, "format": "?", "seed": 7}
    stats = spark.merge_stats([{**first, "threads": 3}, {**second, "threads": 3}], seconds=2.0, tasks_at_once=8)
    assert stats == {
        "records": 10,
        "gave_up": None,
        "multiple": 2,
        "clues": {"9": 1, "30": 9},
        "format": "csv",
        "seed": 7,
        "threads": 6,
        "seconds": 2.0,
        "puzzles_per_second": 5.0,
    }
    assert list(stats["clues"]) == ["9", "30"]
