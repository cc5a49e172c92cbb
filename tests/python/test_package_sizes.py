"""Other sizes than 9x9."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ninefold

USUAL = "123456789ABCDEFG"


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 2), (2, 5)])
def test_every_call_takes_the_size_from_the_shape(box: tuple[int, int]) -> None:
    size = box[0] * box[1]
    puzzles, solutions = ninefold.augment(*ninefold.generate(2, seed=1, box=box), copies=2, seed=1, box=box)
    assert puzzles.shape == solutions.shape == (4, size * size)
    squares = puzzles.reshape(-1, size, size).astype(">i4") + 1
    assert np.array_equal(ninefold.solve(squares, box=box, offset=1) - 1, solutions.reshape(squares.shape))
    assert ninefold.check(puzzles, solutions, minimal=True, box=box).tolist() == ["ok"] * 4
    assert ninefold.count(puzzles, box=box).tolist() == [1] * 4
    minimal = ninefold.minimize(solutions, seed=1, box=box)
    assert ninefold.check(minimal, solutions, minimal=True, box=box).tolist() == ["ok"] * 4
    solutions[0, 0] = 0
    scores = ninefold.score(puzzles, solutions, box=box)
    assert (scores["solved"], scores["cell_accuracy"]) == (3, (solutions.size - 1) / solutions.size)


@pytest.mark.parametrize("size", [4, 6, 10, 16])
@pytest.mark.parametrize("symbols", ["." + USUAL, "0" + USUAL.lower(), "_ABCDEFGHIJKLMNOP", "0abcdefghijklmnop"])
def test_strings_keep_their_symbols(symbols: str, size: int) -> None:
    puzzle, solution = (
        "".join(symbols[value] for value in grids[0])
        for grids in ninefold.generate(1, size=size, clues=size * size - size - 2, seed=1)
    )
    assert ninefold.solve([puzzle] * 200) == [solution] * 200
    assert ninefold.solve([puzzle]) == [solution]
    assert ninefold.check([puzzle], [solution]).tolist() == ["ok"]
    assert ninefold.score([puzzle] * 2, [f"It is {solution}.", "No idea"])["solved"] == 1


@pytest.mark.parametrize("size", [10, 12, 16])
def test_digits_may_start_at_zero(size: int) -> None:
    puzzles, solutions = ninefold.generate(1, size=size, clues=size * size - 20, seed=1)
    puzzle, solution = ("".join(".0123456789ABCDEF"[value] for value in grids[0]) for grids in (puzzles, solutions))
    assert ninefold.solve([puzzle]) == ninefold.solve([solution]) == [solution]
    assert ninefold.check(puzzles, [solution]).tolist() == ["ok"]
    assert ninefold.score([puzzle], [f"It is {solution}."])["solved"] == 1


@pytest.mark.parametrize("blank", ".0")
def test_a_puzzle_may_lack_its_highest_digit(blank: str) -> None:
    solution = "".join(USUAL[value - 1] for value in ninefold.generate(1, size=10, seed=1)[1][0])
    assert ninefold.solve([blank + solution[1:].replace("A", blank)]) == [solution]


def test_the_largest_offset_depends_on_the_size() -> None:
    puzzles, solutions = ninefold.generate(1, size=4, seed=1, offset=251)
    assert np.array_equal(ninefold.solve(puzzles, offset=251), solutions)


def test_equivalent_grids_share_a_canonical_form() -> None:
    puzzles, _ = ninefold.generate(1, size=6, seed=1, rules="diagonal")
    forms = ninefold.canonical(ninefold.augment(puzzles, copies=9, seed=1, rules="diagonal"), rules="diagonal")
    assert len(np.unique(forms, axis=0)) == 1
    assert set(ninefold.check(forms, rules="diagonal")) == {"ok"}


def test_a_file_of_pairs_reads_at_its_size(tmp_path: Path) -> None:
    puzzles, solutions = ninefold.generate(3, size=6, seed=1)
    np.save(tmp_path / "pairs.npy", np.stack([puzzles, solutions], axis=1).reshape(3, 2, 6, 6))
    read_puzzles, read_solutions = ninefold.read(tmp_path / "pairs.npy")
    assert np.array_equal(read_puzzles, puzzles)
    assert read_solutions is not None
    assert np.array_equal(read_solutions, solutions)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ninefold.solve(np.full((1, 16), 5)), "5 at r1c1 is not from 0 to 4"),
        (lambda: ninefold.solve(["." * 16, "." * 36]), "row 1: expected 16 cells, found 36"),
        (lambda: ninefold.solve(["5" + "." * 15]), "'5' at r1c1"),
        (lambda: ninefold.solve(np.zeros((1, 16), int), box="2x3"), r"\(N, 36\)"),
        (lambda: ninefold.solve(np.zeros((1, 256), int), offset=240), "at most 239"),
        (lambda: ninefold.check(["." * 16], np.zeros((1, 81), int)), r"solutions: expected the shape \(N, 16\)"),
        (lambda: ninefold.rate(["." * 16]), "only at 9x9"),
        (lambda: ninefold.canonical(["." * 64]), "not at 8x8"),
        (lambda: ninefold.generate(1, size=7), "`size`"),
        (lambda: ninefold.generate(1, size=6, box=(2, 2)), "`box`"),
    ],
)
def test_a_wrong_size_is_a_value_error(call: Callable[[], Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        call()
