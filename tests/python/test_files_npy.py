"""The binary against npy files that NumPy writes and reads."""

import gzip
import io
import os
import subprocess
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from conftest import BINARY, run

pytestmark = pytest.mark.usefixtures("in_empty_folder")

Array = NDArray[Any]


def saved(array: Array, version: tuple[int, int] | None = None) -> bytes:
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


@pytest.fixture(scope="module")
def grids() -> Array:
    """Puzzles and their solutions, of shape (2, N, 81)."""
    pairs = run("generate -n 300 --seed 1 --to pairs --blank 0").stdout.split()
    return np.array([[[int(cell) for cell in pair.decode().split(",")[at]] for pair in pairs] for at in (0, 1)])


@pytest.mark.parametrize("dtype", ["u1", "i1", "<i2", ">u2", "<u4", ">i4", "<i8", ">u8", "<f2", ">f2", ">f4", "<f8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
@pytest.mark.parametrize("layout", [np.ascontiguousarray, np.asfortranarray])
def test_every_array_gives_the_bytes_that_numpy_writes(
    grids: Array, dtype: str, shape: tuple[int, ...], layout: Callable[[Array], Array]
) -> None:
    puzzles = grids[0].astype(dtype).reshape(shape)
    np.save("in.npy", layout(puzzles))
    assert run("solve in.npy").stdout == saved(np.ascontiguousarray(grids[1], "u1"))
    assert run("dedup in.npy").stdout == saved(np.ascontiguousarray(puzzles))


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_every_version_is_read_from_a_compressed_pipe(grids: Array, version: tuple[int, int]) -> None:
    run("solve --offset 1 -o out.npy", gzip.compress(saved(np.asfortranarray(grids[0] + 1), version)))
    assert np.array_equal(np.load("out.npy"), grids[1] + 1)


@pytest.mark.parametrize(
    ("dtype", "bad"), [("f2", 0.5), ("f4", np.nan), ("f2", np.inf), ("f8", -1), ("i1", -1), ("i8", 65537), ("u1", 10)]
)
def test_a_bad_value_spoils_one_row(grids: Array, dtype: str, bad: float) -> None:
    puzzles, expected = grids[0].astype(dtype), grids[1].copy()
    puzzles[5, 80], expected[5] = bad, 0
    assert b":6:" in run("solve -o out.npy", saved(puzzles), code=1).stderr
    assert np.array_equal(np.load("out.npy"), expected)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((2, 81), object), b"objects"),
        (np.zeros((2, 81), bool), b"booleans"),
        (np.zeros((2, 81), complex), b"another type"),
        (np.zeros(2, "U81"), b"strings"),
        (np.zeros(2, [("grid", "u1", 81)]), b"structured"),
        (np.zeros(81, "u1"), b"(81,)"),
        (np.zeros((2, 9, 9, 9), "u1"), b"(2, 9, 9, 9)"),
        (np.zeros((), "u1"), b"shape ()"),
    ],
)
def test_other_arrays_are_refused(array: Array, cause: bytes) -> None:
    assert cause in run("check", saved(array), code=2).stderr


def test_counts_ratings_and_new_puzzles_load(grids: Array) -> None:
    run("generate -n 300 --seed 1 --offset 1 -o new.npy")
    assert np.array_equal(np.load("new.npy"), grids[0] + 1)
    run("count new.npy --offset 1 -o counts.npy")
    assert np.load("counts.npy").tolist() == [1] * 300
    ratings = [float(line) for line in run("rate --to lines", saved(grids[0][:9])).stdout.split()]
    run("rate -o ratings.npy", saved(grids[0][:9]))
    assert np.load("ratings.npy").tolist() == ratings
    assert len(ratings) == 9


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
def test_a_terminal_gets_text(grids: Array) -> None:
    np.save("in.npy", grids[0][:1])
    ours, theirs = os.openpty()
    args = [BINARY, "solve", "in.npy", "--to", "npy"]
    refused = subprocess.run(args, stdout=theirs, stderr=subprocess.PIPE, check=False)
    assert (refused.returncode, b"terminal" in refused.stderr) == (2, True)
    subprocess.run([BINARY, "solve", "in.npy"], stdout=theirs, check=True)
    assert os.read(ours, 81).decode() == "".join(map(str, grids[1][0]))
    os.close(ours)
    os.close(theirs)
