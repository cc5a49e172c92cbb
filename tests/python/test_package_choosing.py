"""Choosing, splitting and scoring rows, each against the command."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ninefold
from conftest import ROOT, Command

MINIMAL = (ROOT / "datasets/minimal.txt").read_text().split()[:60]
EMPTY = "." * 81
CLASH = "55" + "." * 79


def kept(puzzles: list[str], mask: Any) -> list[str]:
    assert mask.dtype == np.bool_
    return np.array(puzzles)[mask].tolist()


def test_dedup(command: Command, tmp_path: Path) -> None:
    puzzles = [*MINIMAL[:9], *ninefold.augment(MINIMAL[:12], seed=1), *MINIMAL[:3]]
    against = ninefold.augment(MINIMAL[5:7], seed=2)
    (tmp_path / "against").write_text("\n".join(against))
    assert kept(puzzles, ninefold.dedup(puzzles)) == command("dedup", puzzles)
    assert kept(puzzles, ninefold.dedup(puzzles, exact=True)) == command("dedup --exact", puzzles) == puzzles[:21]
    fresh = kept(puzzles, ninefold.dedup(puzzles, against))
    assert (len(fresh), fresh) == (10, command(f"dedup --against {tmp_path}/against", puzzles))


@pytest.mark.parametrize("group", ["puzzle", "solution"])
def test_split(command: Command, tmp_path: Path, group: Any) -> None:
    puzzles = [*MINIMAL, EMPTY, CLASH]
    parts = ninefold.split(puzzles, [2, 1, 1], 7, group)
    command(
        f"split --seed 7 --group {group} --into {tmp_path}/0=2 --into {tmp_path}/1=1 --into {tmp_path}/2=1", puzzles
    )
    for part in range(3):
        assert kept(puzzles, parts == part) == (tmp_path / str(part)).read_text().split() != []


def test_a_part_that_is_split_again_gets_a_warning_that_names_the_keyword() -> None:
    half = kept(MINIMAL, ninefold.split(MINIMAL, [1, 1]) == 0)
    with pytest.warns(UserWarning, match="part 1 got 0.0%.* another `seed`"):
        ninefold.split(half, [1, 1])
    assert ninefold.split(half, [1, 1], seed=1).any()
    for shares in ([], [1, 0], [1, math.nan], 0.9):
        with pytest.raises(ValueError, match="share"):
            ninefold.split(half, shares)


@pytest.mark.parametrize(
    "keywords", [{"clues": "-23"}, {"clues": 24, "difficulty": "easy"}, {"technique": "pointing"}, {"n": 9, "seed": 1}]
)
def test_select(command: Command, tmp_path: Path, keywords: dict[str, Any]) -> None:
    command(f"convert -o {tmp_path}/in.npy", MINIMAL)
    flags = " ".join(f"{'-' if name == 'n' else '--'}{name} {value}" for name, value in keywords.items())
    selected = command(f"select {tmp_path}/in.npy --to lines --blank . {flags}", [])
    assert kept(MINIMAL, ninefold.select(MINIMAL, **keywords)) == selected != []


def test_a_reward_for_each_sample(command: Command) -> None:
    puzzles = [*MINIMAL[:3], CLASH]
    first, second, *_ = map(str, ninefold.solve(puzzles))
    answers = [f"It is {first}.", second[::-1], "No idea", first]
    records = [json.dumps({"puzzle": puzzle, "reply": reply}) for puzzle, reply in zip(puzzles, answers, strict=True)]
    rows = [json.loads(row) for row in command("score --prediction-column reply --annotate -", records)]
    rewards = ninefold.score(puzzles, answers, each=True)
    assert rewards["outcome"].tolist() == ["solved", "wrong", "unreadable", "skipped"]
    for name, column in rewards.items():
        assert column.tolist() == [row[name] or 0 for row in rows]


@pytest.mark.parametrize("function", [ninefold.solve, ninefold.minimize])
def test_a_failure_can_be_an_exception(function: Any) -> None:
    assert function(MINIMAL[:2], errors="raise") == function(MINIMAL[:2])
    with pytest.raises(ValueError, match=r"^puzzles, row 1: .* conflict$"):
        function([MINIMAL[0], CLASH, CLASH], errors="raise")
    with pytest.raises(ValueError, match="`errors` must be one of coerce, raise"):
        function(MINIMAL, errors="ignore")


SQUARE = pa.list_(pa.list_(pa.uint8(), 9), 9)
COLUMNS: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "pandas": pd.Series,
    "pandas with NA": lambda rows: pd.Series([pd.NA if row is None else row for row in rows]),
    "pandas from Arrow": lambda rows: pa.array(rows).to_pandas(),
    "pandas from fixed lists": lambda rows: pa.array(rows, SQUARE).to_pandas(),
    "pandas on Arrow": lambda rows: pd.Series(rows, dtype=pd.ArrowDtype(SQUARE)),
    "Arrow": pa.array,
    "Arrow in chunks": lambda rows: pa.chunked_array([rows[:1], rows[1:]], SQUARE),
    "Arrow's scalars": lambda rows: list(pa.array(rows)),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_column_of_nested_lists_works_as_lists_do(kind: str) -> None:
    puzzles, solutions = (grids.reshape(-1, 9, 9) for grids in ninefold.generate(3, seed=1, clues=50))
    column = COLUMNS[kind]
    np.testing.assert_array_equal(ninefold.solve(column(puzzles.tolist())), solutions)
    with_nulls = [[[cell or None for cell in row] for row in grid] for grid in puzzles.tolist()]
    np.testing.assert_array_equal(ninefold.solve(column(with_nulls)), solutions)
    for missing in range(3):
        answers = column([None if at == missing else grid for at, grid in enumerate(solutions.tolist())])
        scores = ninefold.score(puzzles, answers)
        assert (scores["solved"], scores["unreadable"]) == (2, 1)
        assert ninefold.check(puzzles, answers).tolist().index("wrong_solution") == missing
        with pytest.raises(ValueError, match=f"^puzzles, row {missing}: expected a grid"):
            ninefold.solve(answers)


def test_a_missing_string_of_pandas_is_none() -> None:
    answers = pd.Series([None, *ninefold.solve(MINIMAL[1:2])], dtype="string")
    assert ninefold.check(MINIMAL[:2], answers).tolist() == ["wrong_solution", "ok"]
    assert ninefold.score(MINIMAL[:2], answers, each=True)["outcome"].tolist() == ["unreadable", "solved"]


@pytest.mark.parametrize("odd", [[1, 2], [[1] * 9] * 8, [0.5] * 81, 7, {"content": "text"}, [{"content": "text"}]])
def test_a_prediction_of_another_type_or_shape_is_an_error(odd: object) -> None:
    for first in ("No idea", [1] * 81, None):
        with pytest.raises(ValueError, match=r"^predictions, row 1: expected"):
            ninefold.score(MINIMAL[:2], [first, odd])


def test_a_folder_is_read_and_its_faults_name_their_file(tmp_path: Path) -> None:
    for name, text in {"b": MINIMAL[1], "a": MINIMAL[0], "_SUCCESS": "done"}.items():
        (tmp_path / name).write_text(text)
    assert (ninefold.read(tmp_path)[0] > 0).sum(axis=1).tolist() == [81 - it.count(".") for it in MINIMAL[:2]]
    (tmp_path / "c").write_text(f"{MINIMAL[2]}\n{MINIMAL[3]}\nsome words\n")
    with pytest.raises(ValueError, match=r"c:3: .*`skip_text`"):
        ninefold.read(tmp_path)
