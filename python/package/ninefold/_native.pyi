from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict, overload, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "__version__",
    "augment",
    "canonical",
    "check",
    "count",
    "dedup",
    "explain",
    "generate",
    "minimize",
    "rate",
    "read",
    "score",
    "select",
    "solve",
    "split",
]

__version__: str

@type_check_only
class _SupportsArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...

@type_check_only
class _Ratings(TypedDict):
    rating: NDArray[np.float64]
    grade: NDArray[np.str_]
    technique: NDArray[np.str_]
    ep: NDArray[np.float64]
    ed: NDArray[np.float64]

@type_check_only
class _Step(TypedDict):
    technique: str
    score: float
    place: list[list[int]]
    remove: list[list[int]]
    pattern: list[list[int]]
    text: str

@type_check_only
class _Accuracy(TypedDict):
    records: int
    solved: int
    unreadable: int
    skipped: int
    accuracy: float | None
    cell_accuracy: float | None
    blank_accuracy: float | None

@type_check_only
class _Scores(_Accuracy):
    groups: dict[str, _Accuracy]

@type_check_only
class _Rewards(TypedDict):
    outcome: NDArray[np.str_]
    cells_right: NDArray[np.int64]
    blanks_right: NDArray[np.int64]

_Errors: TypeAlias = Literal["coerce", "raise"]
_Symmetry: TypeAlias = Literal["rotate180", "rotate90", "mirror", "diagonal"]
_Int: TypeAlias = SupportsIndex
_Names: TypeAlias = str | Iterable[str]
_Box: TypeAlias = tuple[int, int] | str
_Grids: TypeAlias = NDArray[np.uint8]
_Strings: TypeAlias = Sequence[str]
_Numbers: TypeAlias = (
    NDArray[np.integer[Any]]
    | Sequence[NDArray[np.integer[Any]]]
    | Sequence[Sequence[int]]
    | Sequence[Sequence[Sequence[int]]]
)
# The type of a tensor, or of a column of a data frame, does not tell whether it holds numbers or strings.
_Puzzles: TypeAlias = _Numbers | _Strings | _SupportsArray
_Answers: TypeAlias = _Puzzles | Sequence[str | None]

@overload
def solve(
    puzzles: _Strings,
    *,
    unique: bool = False,
    smallest: bool = False,
    errors: _Errors = "coerce",
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> list[str | None]: ...
@overload
def solve(
    puzzles: _Numbers,
    *,
    unique: bool = False,
    smallest: bool = False,
    errors: _Errors = "coerce",
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Grids: ...
@overload
def solve(
    puzzles: _SupportsArray,
    *,
    unique: bool = False,
    smallest: bool = False,
    errors: _Errors = "coerce",
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> Any: ...
def count(
    puzzles: _Puzzles,
    limit: _Int = 10000,
    *,
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> NDArray[np.int64]: ...
def check(
    puzzles: _Puzzles,
    solutions: _Answers | None = None,
    *,
    minimal: bool = False,
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> NDArray[np.str_]: ...
@overload
def rate(
    puzzles: _Puzzles,
    nested: bool = False,
    details: Literal[False] = False,
    *,
    max_guesses: _Int | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> NDArray[np.float64]: ...
@overload
def rate(
    puzzles: _Puzzles,
    nested: bool = False,
    *,
    details: Literal[True],
    max_guesses: _Int | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Ratings: ...
@overload
def rate(
    puzzles: _Puzzles,
    nested: bool = False,
    details: bool = False,
    *,
    max_guesses: _Int | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> NDArray[np.float64] | _Ratings: ...
def explain(
    puzzles: _Puzzles,
    steps: _Int | None = None,
    *,
    nested: bool = False,
    max_guesses: _Int | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> list[list[_Step] | None]: ...
@overload
def minimize(
    puzzles: _Strings,
    *,
    seed: _Int | None = None,
    errors: _Errors = "coerce",
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> list[str | None]: ...
@overload
def minimize(
    puzzles: _Numbers,
    *,
    seed: _Int | None = None,
    errors: _Errors = "coerce",
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Grids: ...
@overload
def minimize(
    puzzles: _SupportsArray,
    *,
    seed: _Int | None = None,
    errors: _Errors = "coerce",
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> Any: ...
@overload
def canonical(
    puzzles: _Strings,
    *,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> list[str]: ...
@overload
def canonical(
    puzzles: _Numbers,
    *,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Grids: ...
@overload
def canonical(
    puzzles: _SupportsArray,
    *,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> Any: ...
@overload
def augment(
    puzzles: _Strings,
    solutions: None = None,
    *,
    seed: _Int | None = None,
    copies: _Int = 1,
    keep_original: bool = False,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> list[str]: ...
@overload
def augment(
    puzzles: _Numbers,
    solutions: None = None,
    *,
    seed: _Int | None = None,
    copies: _Int = 1,
    keep_original: bool = False,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Grids: ...
@overload
def augment(
    puzzles: _SupportsArray,
    solutions: None = None,
    *,
    seed: _Int | None = None,
    copies: _Int = 1,
    keep_original: bool = False,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> Any: ...
@overload
def augment(
    puzzles: _Strings,
    solutions: _Strings,
    *,
    seed: _Int | None = None,
    copies: _Int = 1,
    keep_original: bool = False,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> tuple[list[str], list[str]]: ...
@overload
def augment(
    puzzles: _Numbers,
    solutions: _Numbers,
    *,
    seed: _Int | None = None,
    copies: _Int = 1,
    keep_original: bool = False,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> tuple[_Grids, _Grids]: ...
@overload
def augment(
    puzzles: _Puzzles,
    solutions: _Puzzles,
    *,
    seed: _Int | None = None,
    copies: _Int = 1,
    keep_original: bool = False,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> tuple[Any, Any]: ...
def generate(
    n: _Int,
    *,
    seed: _Int | None = None,
    clues: _Int | None = None,
    max_clues: _Int | None = None,
    difficulty: _Names | float | None = None,
    technique: _Names | None = None,
    symmetry: _Symmetry | None = None,
    max_draws: _Int | None = None,
    rules: _Names | None = None,
    size: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> tuple[_Grids, _Grids]: ...
@overload
def score(
    puzzles: _Puzzles,
    predictions: _Puzzles | Sequence[object],
    *,
    by: Iterable[object] | None = None,
    each: Literal[False] = False,
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Scores: ...
@overload
def score(
    puzzles: _Puzzles,
    predictions: _Puzzles | Sequence[object],
    *,
    by: None = None,
    each: Literal[True],
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Rewards: ...
@overload
def score(
    puzzles: _Puzzles,
    predictions: _Puzzles | Sequence[object],
    *,
    by: Iterable[object] | None = None,
    each: bool = False,
    rules: _Names | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> _Scores | _Rewards: ...
def dedup(
    puzzles: _Puzzles,
    against: _Puzzles | None = None,
    exact: bool = False,
    *,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> NDArray[np.bool_]: ...
def select(
    puzzles: _Puzzles,
    *,
    clues: _Int | str | None = None,
    difficulty: _Names | float | None = None,
    technique: _Names | None = None,
    symmetry: _Symmetry | None = None,
    nested: bool = False,
    n: _Int | None = None,
    by: Literal["grade", "clues"] | None = None,
    seed: _Int | None = None,
    max_guesses: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> NDArray[np.bool_]: ...
def split(
    puzzles: _Puzzles,
    shares: Iterable[float],
    seed: _Int = 0,
    group: Literal["puzzle", "solution"] = "puzzle",
    *,
    exact: bool = False,
    rules: _Names | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
    threads: _Int | None = None,
) -> NDArray[np.int64]: ...
def read(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    skip_text: bool = False,
    mmap: bool = True,
    size: _Int | None = None,
    box: _Box | None = None,
    offset: _Int = 0,
) -> tuple[_Grids, _Grids | None]: ...
