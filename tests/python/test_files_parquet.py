"""The binary against Parquet files that pyarrow writes and reads."""

import datetime
import decimal
import gzip
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from conftest import run

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ROWS = 60
Pairs = list[list[str]]


@pytest.fixture(scope="module")
def pairs() -> Pairs:
    lines = run(f"generate -n {ROWS} --seed 1 --to pairs --blank 0").stdout.decode().split()
    assert len(lines) == ROWS
    return [line.split(",") for line in lines]


def flat(grid: str) -> list[int]:
    return [int(cell) for cell in grid]


def rows(grid: str) -> list[str]:
    return [grid[at : at + 9] for at in range(0, 81, 9)]


def nested(grid: str) -> list[list[int]]:
    return [flat(row) for row in rows(grid)]


SPELLINGS: list[tuple[Any, Callable[[str], Any]]] = [
    (pa.string(), str),
    (pa.large_string(), lambda grid: f"Here it is: {grid}"),
    (pa.string_view(), str),
    (pa.binary(81), str.encode),
    (pa.dictionary(pa.int32(), pa.string()), str),
    (pa.list_(pa.int64()), flat),
    (pa.list_(pa.int8()), lambda grid: [cell or -1 for cell in flat(grid)]),
    (pa.list_(pa.int8()), lambda grid: [cell or None for cell in flat(grid)]),
    (pa.list_(pa.uint8(), 81), flat),
    (pa.large_list(pa.float32()), flat),
    (pa.list_(pa.list_(pa.int16(), 9), 9), nested),
    (pa.list_(pa.string()), rows),
    (pa.list_(pa.string()), list),
    (pa.list_(pa.list_(pa.string())), lambda grid: [list(row) for row in rows(grid)]),
    (pa.struct({"cells": pa.list_(pa.int32()), "n": pa.int8()}), lambda grid: {"cells": flat(grid), "n": 1}),
    (pa.list_(pa.struct({"role": pa.string(), "text": pa.string()})), lambda grid: [{"role": "user", "text": grid}]),
]


@pytest.mark.parametrize(("kind", "spell"), SPELLINGS)
@pytest.mark.parametrize("command", ["convert", "convert --canonical", "minimize --seed 1", "augment --seed 1"])
def test_grids_keep_their_spelling(pairs: Pairs, kind: pa.DataType, spell: Callable[[str], Any], command: str) -> None:
    def table(pairs: Pairs) -> pa.Table:
        columns = [pa.array([spell(pair[at]) for pair in pairs], kind) for at in (0, 1)]
        return pa.table(columns, names=["first", "second"])

    pq.write_table(table(pairs), "in.parquet", row_group_size=25)
    assert run("convert in.parquet --to pairs --blank 0").stdout.decode().split() == [",".join(pair) for pair in pairs]
    changed = run(f"{command} in.parquet --to pairs --blank 0").stdout.decode().split()
    assert len(changed) == ROWS
    run(f"{command} in.parquet -o out.parquet")
    out = pq.read_table("out.parquet").select([0, 1])
    assert out.schema.equals(pq.read_schema("in.parquet"))
    assert out.to_pylist() == table([line.split(",") for line in changed]).to_pylist()


def of_many_types(pairs: Pairs) -> pa.Table:
    moment = datetime.datetime(2024, 5, 6, 7, 8, 9, tzinfo=datetime.timezone.utc)
    values = {
        "unsigned": (2**64 - 1, pa.uint64()),
        "float": (float("inf"), pa.float32()),
        "flag": (True, pa.bool_()),
        "decimal": (decimal.Decimal("1.25"), pa.decimal128(9, 2)),
        "day": (moment.date(), pa.date32()),
        "moment": (moment, pa.timestamp("us", "Europe/Paris")),
        "span": (datetime.timedelta(seconds=3), pa.duration("ms")),
        "bytes": (b"\xff\x00", pa.large_binary()),
        "nothing": (None, pa.null()),
        "category": ("easy", pa.dictionary(pa.int8(), pa.string())),
        "map": ([("a", 1)], pa.map_(pa.string(), pa.int32())),
        "struct": ({"tags": ['a"', None]}, pa.struct({"tags": pa.list_(pa.string())})),
    }
    columns = {name: pa.array([value, None] * (ROWS // 2), kind) for name, (value, kind) in values.items()}
    return pa.table({"puzzle": [pair[0] for pair in pairs], **columns}, metadata={"origin": "a test"})


@pytest.mark.parametrize("codec", ["none", "snappy", "zstd", "gzip"])
@pytest.mark.parametrize("page_version", ["1.0", "2.0"])
def test_other_columns_keep_their_types(pairs: Pairs, codec: str, page_version: str) -> None:
    pq.write_table(of_many_types(pairs), "in", compression=codec, data_page_version=page_version, row_group_size=7)
    given = pq.read_table("in")
    for command in ["check in --keep out", "dedup in -o out", "split in --into out=1", "solve in -o out"]:
        run(command)
        out = pq.read_table("out").select(given.column_names)
        assert out.schema.equals(given.schema)
        assert out.schema.metadata == given.schema.metadata
        assert out.to_pylist() == given.to_pylist()
    assert pq.read_table("out")["solution"].to_pylist() == [pair[1] for pair in pairs]


def test_every_type_has_a_json_form(pairs: Pairs) -> None:
    pq.write_table(of_many_types(pairs), "in")
    lines = run("convert --to jsonl", gzip.compress(Path("in").read_bytes())).stdout.splitlines()
    assert json.loads(lines[0]) == {
        "puzzle": pairs[0][0],
        "unsigned": 2**64 - 1,
        "float": None,
        "flag": True,
        "decimal": 1.25,
        "day": "2024-05-06",
        "moment": "2024-05-06T07:08:09Z",
        "span": 3000,
        "bytes": "ff00",
        "nothing": None,
        "category": "easy",
        "map": [{"key": "a", "value": 1}],
        "struct": {"tags": ['a"', None]},
    }
    assert set(json.loads(lines[1]).values()) == {pairs[1][0], None}


@pytest.mark.parametrize("size", [4, 6, 16])
@pytest.mark.parametrize("spelling", ["text", "prompt", "cells", "rows"])
def test_grids_of_other_sizes(size: int, spelling: str) -> None:
    def spell(grid: str) -> Any:
        cells = [int(cell, 36) for cell in grid]
        in_rows = [cells[at : at + size] for at in range(0, len(cells), size)]
        prompt = "Solve:\n" + "\n".join(" ".join(map(str, row)) for row in in_rows)
        return {"text": grid, "prompt": prompt, "cells": cells, "rows": in_rows}[spelling]

    def table(lines: bytes) -> pa.Table:
        pairs = [line.split(",") for line in lines.decode().split()]
        columns = [[spell(pair[at]) for pair in pairs] for at in (0, 1)]
        return pa.table([range(1231, 1234), *columns], names=["id", "first", "second"])

    given = run(f"generate -n 3 --size {size} --clues {size * size * 2 // 3} --seed 1 --to pairs --blank 0").stdout
    pq.write_table(table(given), "in")
    assert run("convert in --to pairs --blank 0").stdout == given
    assert not run("augment in --copies 1 --seed 1 -q -o out").stderr
    changed = run("augment in --copies 1 --seed 1 --to pairs --blank 0").stdout
    assert changed != given
    assert pq.read_table("out").to_pylist() == table(changed).to_pylist()


def test_pencilmarks_are_read(pairs: Pairs) -> None:
    marks = "".join(digit if cell in ("0", digit) else "." for cell in pairs[0][0] for digit in "123456789")
    pq.write_table(pa.table({"puzzle": [marks]}), "in")
    run("solve in -o out")
    assert pq.read_table("out").to_pylist() == [{"puzzle": marks, "solution": pairs[0][1], "status": "ok"}]


@pytest.mark.parametrize(
    "spell",
    [
        lambda grid: [cell + 1 for cell in flat(grid)],
        lambda grid: [[int(cell == digit) for digit in range(1, 10)] for cell in flat(grid)],
        lambda grid: [[int(cell == digit) for cell in flat(grid)] for digit in range(1, 10)],
        lambda grid: [{"at": at, "digit": cell} for at, cell in enumerate(flat(grid))],
    ],
)
def test_a_grid_that_cannot_be_transformed_is_left_with_a_warning(pairs: Pairs, spell: Callable[[str], Any]) -> None:
    other = [spell(pair[1]) for pair in pairs[:3]]
    pq.write_table(pa.table({"puzzle": [pair[0] for pair in pairs[:3]], "other": other}), "in")
    assert b'"other"' in run("augment in --copies 1 --column puzzle -q -o out").stderr
    assert pq.read_table("out")["other"].to_pylist() == other


@pytest.mark.parametrize("odd", [None, "", "not a grid", "é"])
def test_pages_of_grids_read_back(pairs: Pairs, odd: str | None) -> None:
    puzzles = run("augment --copies 70 --seed 1 --to lines", "\n".join(pair[0] for pair in pairs).encode()).stdout
    column = [*puzzles.decode().split(), odd]
    pq.write_table(pa.table({"puzzle": column}), "in")
    run("convert in -o out", code=1)
    assert pq.read_table("out")["puzzle"].to_pylist() == column
    assert Path("out").stat().st_size < len(puzzles) / 2


def test_the_error_says_why_a_file_cannot_be_read(pairs: Pairs) -> None:
    pq.write_table(pa.table({"puzzle": [pairs[0][0]]}), "in", compression="lz4")
    assert b"LZ4" in run("check in", code=2).stderr
    pq.write_table(pa.table({"id": [1], "name": ["none"]}), "in")
    assert b"no column holds a grid" in run("check in", code=2).stderr


def test_text_becomes_columns_of_strings(pairs: Pairs) -> None:
    run("solve -o out.parquet", f"id,quiz\n007,{pairs[0][0]}\n008,123\n".encode(), code=1)
    assert pq.read_table("out.parquet").to_pylist() == [
        {"id": "007", "quiz": pairs[0][0], "solution": pairs[0][1], "status": "ok"},
        {"id": "008", "quiz": "123", "solution": None, "status": "malformed"},
    ]
    run(f"generate -n {ROWS} --seed 1 --blank 0 -o new.parquet")
    assert [list(row.values()) for row in pq.read_table("new.parquet").to_pylist()] == pairs
    run("solve -o empty.parquet")
    assert pq.read_table("empty.parquet").num_rows == 0
