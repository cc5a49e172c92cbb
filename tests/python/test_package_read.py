"""`ninefold.read`."""

import gzip
import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ninefold

PUZZLES, SOLUTIONS = ninefold.generate(3, seed=1, clues=36)
PUZZLE_LINES, SOLUTION_LINES = (["".join(map(str, row)) for row in grids] for grids in (PUZZLES, SOLUTIONS))
PAIRS = list(zip(PUZZLE_LINES, SOLUTION_LINES, strict=True))
TABLE = "id,quiz,answer\n" + "".join(f"a,{puzzle},{solution}\n" for puzzle, solution in PAIRS)


@pytest.fixture
def path(tmp_path: Path) -> Path:
    """A name that says nothing about the format."""
    return tmp_path / "data"


def assert_read(found: tuple[object, object], puzzles: object, solutions: object) -> None:
    np.testing.assert_array_equal(found[0], puzzles, strict=True)
    np.testing.assert_array_equal(found[1], solutions, strict=True)


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode(),
        gzip.compress(TABLE.encode()),
        json.dumps({"puzzle": PUZZLES.tolist(), "solution": SOLUTIONS.tolist()}).encode(),
    ],
    ids=["csv", "gzip", "json"],
)
def test_puzzles_come_with_their_solutions(path: Path, content: bytes) -> None:
    path.write_bytes(content)
    assert_read(ninefold.read(path), PUZZLES, SOLUTIONS)
    assert_read(ninefold.read(str(path), mmap=False, offset=1), PUZZLES + 1, SOLUTIONS + 1)


def test_a_file_may_have_no_solutions_or_no_records(path: Path) -> None:
    path.write_text("\n".join(PUZZLE_LINES))
    assert_read(ninefold.read(path), PUZZLES, None)
    path.write_text("")
    assert_read(ninefold.read(path), PUZZLES[:0], None)


def test_npy(tmp_path: Path) -> None:
    path = tmp_path / "data.npy"
    np.save(path, PUZZLES.reshape(-1, 9, 9).astype(">i4"))
    assert_read(ninefold.read(path), PUZZLES, None)
    np.save(path, PUZZLES + 1)
    assert_read(ninefold.read(path, offset=1), PUZZLES + 1, None)
    with pytest.raises(ValueError, match="`offset=1`"):
        ninefold.read(path)


def test_parquet(tmp_path: Path) -> None:
    path = tmp_path / "data.parquet"
    pq.write_table(pa.table({"id": [1, 2, 3], "question": PUZZLE_LINES, "answer": SOLUTIONS.tolist()}), path)
    assert_read(ninefold.read(path), PUZZLES, SOLUTIONS)
    pq.write_table(pa.table({"question": [*PUZZLE_LINES, None]}), path)
    with pytest.raises(ValueError, match=r"data\.parquet:4: "):
        ninefold.read(path)


def test_keywords_say_what_to_read(path: Path) -> None:
    path.write_text("a,b,c\n" + "".join(f"{'.' * 81},{puzzle},{solution}\n" for puzzle, solution in PAIRS))
    assert_read(ninefold.read(path, format="csv", column="b", solution_column=3), PUZZLES, SOLUTIONS)
    with pytest.raises(ValueError, match="nowhere"):
        ninefold.read(path, column="nowhere")
    with pytest.raises(ValueError, match="`format` must be one of"):
        ninefold.read(path, format="xlsx")


def test_a_malformed_record_raises_with_its_line(path: Path) -> None:
    path.write_text(TABLE + f"a,{PUZZLE_LINES[0][1:]},\n")
    with pytest.raises(ValueError, match="data:5: expected 81 cells, found 80"):
        ninefold.read(path)
    path.write_text("\n".join([*PUZZLE_LINES, "The end"]))
    with pytest.raises(ValueError, match=r"data:4: .*`skip_text`"):
        ninefold.read(path)
    assert_read(ninefold.read(path, skip_text=True), PUZZLES, None)


def test_a_solution_that_cannot_be_read_is_zeros_and_a_warning(path: Path) -> None:
    records = [{"puzzle": puzzle} for puzzle in PUZZLE_LINES * 2]
    records[1]["solution"] = SOLUTION_LINES[1]
    records[2]["solution"] = "junk"
    path.write_text("\n".join(map(json.dumps, records)))
    expected = np.zeros((6, 81), np.uint8)
    expected[1] = SOLUTIONS[1]
    with pytest.warns(UserWarning, match=r"data:1: .* 5 of 6 solutions"):
        assert_read(ninefold.read(path), np.tile(PUZZLES, (2, 1)), expected)


def test_the_system_gives_an_os_error_and_the_content_a_value_error(path: Path) -> None:
    with pytest.raises(FileNotFoundError, match="data: "):
        ninefold.read(path)
    path.write_bytes(gzip.compress(TABLE.encode())[:-20])
    with pytest.raises(ValueError, match="truncated"):
        ninefold.read(path)
