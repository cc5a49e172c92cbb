"""The forms in which the package takes and returns grids, and what it refuses."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import ninefold

Array = NDArray[Any]

PUZZLES, SOLUTIONS = ninefold.generate(12, seed=1, clues=36)
FUNCTIONS: list[Callable[[Any], object]] = [
    ninefold.solve,
    ninefold.count,
    ninefold.check,
    ninefold.rate,
    ninefold.canonical,
    ninefold.minimize,
    ninefold.augment,
    lambda puzzles: ninefold.score(puzzles, puzzles),
]


def strings(grids: Array, blank: str = ".") -> list[str]:
    return ["".join(map(str, row)).replace("0", blank) for row in grids]


def assert_same(found: Array, expected: Array) -> None:
    np.testing.assert_array_equal(found, expected, strict=True)


def unaligned(array: Array) -> Array:
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


class Tensor:
    """Stands for an array of another library."""

    def __init__(self, array: Array) -> None:
        self.array = array

    def __array__(self) -> Array:
        return self.array


LAYOUTS: dict[str, Callable[[Array], Any]] = {
    "plain": lambda array: array,
    "fortran": np.asfortranarray,
    "every other row": lambda array: array.repeat(2, axis=0)[::2],
    "every other cell": lambda array: array.repeat(2, axis=-1)[..., ::2],
    "backwards": lambda array: array[::-1].copy()[::-1],
    "unaligned and read-only": unaligned,
    "nested lists": lambda array: array.tolist(),
    "list of rows": list,
    "tensor": Tensor,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_any_integer_array_comes_back_as_uint8_in_its_shape(layout: str, shape: tuple[int, ...]) -> None:
    for dtype in ["u1", "i1", "<u2", ">i2", "<i4", ">u4", "<i8", ">i8", "<u8", "q"]:
        for offset in (0, 1):
            given = LAYOUTS[layout]((PUZZLES + offset).astype(dtype).reshape(shape))
            assert_same(ninefold.solve(given, offset=offset), (SOLUTIONS + offset).reshape(shape))


def test_a_long_array_is_converted_whole() -> None:
    puzzles = np.tile(PUZZLES, (1500, 1))
    wide = puzzles.astype(np.int16)
    assert_same(ninefold.augment(wide, seed=1), ninefold.augment(puzzles, seed=1))
    wide[17_000, 0] = 11
    with pytest.raises(ValueError, match="row 17000: 11 at r1c1"):
        ninefold.augment(wide)


def test_results_are_new_arrays_that_may_be_written() -> None:
    puzzles = PUZZLES.copy()
    for result in ninefold.augment(puzzles, puzzles, keep_original=True):
        assert result.flags.c_contiguous
        result[:] = 0
        assert set(ninefold.check(result)) == {"multiple"}
    assert_same(puzzles, PUZZLES)


@pytest.mark.parametrize("wrap", [list, tuple, np.array, lambda items: np.array(items, object), np.char.encode])
def test_strings_come_back_as_a_list(wrap: Callable[[list[str]], Any]) -> None:
    assert ninefold.solve(wrap(strings(PUZZLES))) == strings(SOLUTIONS)


@pytest.mark.parametrize("blank", [".", "0", "_"])
def test_strings_keep_their_blank_and_lose_their_line_ends(blank: str) -> None:
    lines = [line + "\r\n" for line in strings(PUZZLES, blank)]
    assert ninefold.canonical(lines) == strings(ninefold.canonical(PUZZLES), blank)


def test_puzzles_and_solutions_each_keep_their_form() -> None:
    puzzles, solutions = ninefold.augment(strings(PUZZLES), SOLUTIONS.reshape(-1, 9, 9), seed=1)
    assert ninefold.solve(puzzles) == strings(solutions.reshape(-1, 81))
    assert solutions.shape == (12, 9, 9)


@pytest.mark.parametrize("offset", [0, 1, 246])
def test_a_failure_is_zeros_and_a_wrong_solution(offset: int) -> None:
    puzzles = PUZZLES[:2] + offset
    puzzles[0, :2] = 5 + offset
    assert not ninefold.solve(puzzles, offset=offset)[0].any()
    assert not ninefold.minimize(puzzles, offset=offset)[0].any()
    verdicts = ninefold.check(PUZZLES[:2] + offset, ninefold.solve(puzzles, offset=offset), offset=offset)
    assert verdicts.tolist() == ["wrong_solution", "ok"]


def test_none_is_a_wrong_solution() -> None:
    assert ninefold.check(PUZZLES[:2], [None, strings(SOLUTIONS)[1]]).tolist() == ["wrong_solution", "ok"]


def test_predictions_in_a_list_are_read_one_by_one() -> None:
    answers = [SOLUTIONS[0], None, SOLUTIONS[2].reshape(9, 9).tolist(), [11] * 81, strings(SOLUTIONS)[4]]
    for start, solved in [(0, 3), (1, 2)]:
        scores = ninefold.score(PUZZLES[start:5], answers[start:])
        assert (scores["solved"], scores["unreadable"]) == (solved, 2)


def test_the_offset_holds_for_every_array() -> None:
    puzzles, solutions = ninefold.generate(12, seed=1, clues=36, offset=1)
    assert_same(puzzles, PUZZLES + 1)
    assert_same(ninefold.canonical(puzzles, offset=1), ninefold.canonical(PUZZLES) + 1)
    assert_same(ninefold.augment(puzzles, solutions, seed=1, offset=1)[1], ninefold.augment(SOLUTIONS, seed=1) + 1)
    assert_same(ninefold.rate(puzzles, offset=1), ninefold.rate(PUZZLES))
    assert_same(ninefold.count(puzzles, offset=1), ninefold.count(PUZZLES))
    assert ninefold.score(puzzles, solutions, offset=1)["accuracy"] == 1


@pytest.mark.parametrize("empty", [PUZZLES[:0], np.zeros((0, 9, 9), int), []])
def test_no_puzzles_give_no_results(empty: Any) -> None:
    for grids in (ninefold.solve(empty), ninefold.canonical(empty), ninefold.minimize(empty), ninefold.augment(empty)):
        assert (type(grids), np.shape(grids)) == (type(empty), np.shape(empty))
    for values in (ninefold.count(empty), ninefold.check(empty, empty), ninefold.rate(empty)):
        assert values.shape == (0,)
    scores = ninefold.score(empty, empty)
    assert (scores["records"], scores["accuracy"]) == (0, None)
    assert [grids.shape for grids in ninefold.generate(0)] == [(0, 81)] * 2


@pytest.mark.parametrize(
    ("dtype", "value"), [("u1", 10), ("i1", -1), ("i2", 256), (">i4", -256), ("i8", 2**32 + 1), ("u8", 2**64 - 1)]
)
def test_a_value_out_of_range_names_its_row(dtype: str, value: int) -> None:
    grids = PUZZLES.astype(dtype)
    grids[7, 10] = value
    for function in FUNCTIONS:
        with pytest.raises(ValueError, match=f"^puzzles, row 7: {value} at r2c2 is not from 0 to 9$"):
            function(grids)
    with pytest.raises(ValueError, match=r"^solutions, row 7"):
        ninefold.check(PUZZLES, grids)
    assert ninefold.score(PUZZLES, grids)["unreadable"] == 1


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (PUZZLES[:, :80], r"found \(12, 80\)"),
        (PUZZLES[0], r"found \(81,\); for a single grid"),
        (PUZZLES.reshape(3, 4, 81), r"found \(3, 4, 81\)"),
        (PUZZLES.astype(float), "expected integers, found an array of float64"),
        (PUZZLES > 0, "expected integers"),
        (PUZZLES + 1, "row 0: 10 at .* pass offset=1"),
        ([[0] * 81, [0] * 80], "row 1: expected 81 cells, found 80"),
        ([[[0] * 9] * 9, [[0] * 9] * 8 + [[0]]], "row 1: expected 9 rows"),
        ("." * 81, "put it in a list"),
        (["." * 81, "." * 80], "row 1: expected 81 cells, found 80"),
        (["." * 81, "é" + "." * 80], "row 1: 'é' at r1c1"),
        (["\ud800" * 81], "row 0: "),
        (["." * 81, None], "row 1: expected a string, found NoneType"),
    ],
)
def test_a_wrong_shape_or_text_is_a_value_error(given: object, message: str) -> None:
    for function in FUNCTIONS:
        with pytest.raises(ValueError, match=f"^puzzles.*{message}"):
            function(given)


def test_a_blank_of_zero_is_out_of_range_under_an_offset() -> None:
    with pytest.raises(ValueError, match="row 0: 0 at r1c1 is not from 1 to 10"):
        ninefold.solve(np.zeros((1, 81), int), offset=1)


@pytest.mark.parametrize("given", [None, 5, {"." * 81}])
def test_what_is_not_a_sequence_is_a_type_error(given: object) -> None:
    with pytest.raises(TypeError, match="puzzles: expected an array or a sequence of strings"):
        FUNCTIONS[0](given)


def test_partners_need_as_many_rows() -> None:
    for function in (ninefold.check, ninefold.augment, ninefold.score):
        with pytest.raises(ValueError, match="has 11 rows, but puzzles has 12"):
            function(PUZZLES, SOLUTIONS[1:])
    with pytest.raises(ValueError, match="by has 1 rows"):
        ninefold.score(PUZZLES, SOLUTIONS, by=["easy"])
