"""`explain`, and the details of `rate`, against the command."""

import csv
import json
import math
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import ninefold
from conftest import ROOT, Command

with open(ROOT / "tests/data/techniques.csv") as file:
    EXAMPLES = [row["puzzle"] for row in csv.DictReader(file)]
PUZZLES = [*EXAMPLES[::4], "." * 81]


@pytest.mark.parametrize("steps", [None, 1])
def test_explain(command: Command, steps: int | None) -> None:
    flags = "" if steps is None else f"--steps {steps}"
    expected = [json.loads(line)["steps"] for line in command(f"explain --to jsonl {flags}", PUZZLES)]
    assert ninefold.explain(PUZZLES, steps) == expected
    assert any(expected)
    assert expected[-1] is None


def test_parquet_holds_the_same_steps(command: Command, tmp_path: Path) -> None:
    command(f"explain -o {tmp_path}/steps.parquet", PUZZLES)
    assert pq.read_table(tmp_path / "steps.parquet")["steps"].to_pylist() == ninefold.explain(PUZZLES)


def test_the_details_of_a_rating(command: Command) -> None:
    rows = list(csv.DictReader(command("rate --opening", PUZZLES)))
    details = ninefold.rate(PUZZLES, details=True)
    assert list(details) == ["rating", "grade", "technique", "ep", "ed"]
    assert details["grade"].tolist() == [row["grade"] for row in rows]
    assert details["technique"].tolist() == [row["technique"] for row in rows]
    for name, scores in [("rating", details["rating"]), ("ep", details["ep"]), ("ed", details["ed"])]:
        assert scores[:-1].tolist() == [float(row[name] or "inf") for row in rows[:-1]]
        assert math.isnan(scores[-1])


def test_generating_for_a_technique(command: Command) -> None:
    puzzles, _ = ninefold.generate(2, seed=1, technique=["x-wing", "hidden pair"])
    written = ["".join(map(str, puzzle)).replace("0", ".") for puzzle in puzzles]
    assert written == command("generate -n 2 --seed 1 --technique x-wing,hidden-pair", [])
    with pytest.raises(ValueError, match="`technique`"):
        ninefold.generate(1, technique="wing")


def test_other_sizes_have_no_steps() -> None:
    with pytest.raises(ValueError, match="only at 9x9"):
        ninefold.explain(["." * 16])
