"""The Python calls of release 686327e. Scripts like these must keep working, so nothing here may change or go."""

import inspect
from pathlib import Path

import numpy as np
import pytest

import ninefold

PUZZLE = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
SOLUTION = "987654321246173985351928746128537694634892157795461832519286473472319568863745219"
EMPTY = "." * 81
STORED = Path(__file__).resolve().parents[1] / "data/stored"

SEARCH = "rules=None max_guesses=None offset=0 threads=None"
SIGNATURES = {
    "solve": ("puzzles", f"unique=False smallest=False {SEARCH}"),
    "count": ("puzzles limit=10000", SEARCH),
    "check": ("puzzles solutions=None", f"minimal=False {SEARCH}"),
    "rate": ("puzzles", "max_guesses=None offset=0 threads=None"),
    "minimize": ("puzzles", f"seed=None {SEARCH}"),
    "canonical": ("puzzles", "offset=0 threads=None"),
    "augment": ("puzzles solutions=None", "seed=None copies=1 keep_original=False rules=None offset=0 threads=None"),
    "generate": (
        "n",
        "seed=None clues=None max_clues=None difficulty=None symmetry=None max_draws=None rules=None offset=0 "
        "threads=None",
    ),
    "score": ("puzzles predictions", f"by=None {SEARCH}"),
    "read": ("path", "format=None column=None solution_column=None skip_text=False mmap=True offset=0"),
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments_keep_their_names_places_and_defaults(name: str) -> None:
    positional, keywords = (words.split() for words in SIGNATURES[name])
    parameters = list(inspect.signature(getattr(ninefold, name)).parameters.values())
    first, rest = parameters[: len(positional)], parameters[len(positional) :]
    assert [str(parameter) for parameter in first] == positional
    assert all(parameter.kind is parameter.POSITIONAL_OR_KEYWORD for parameter in first)
    assert set(keywords) <= {str(parameter) for parameter in rest}
    assert all(parameter.default is not parameter.empty for parameter in rest)
    assert name in ninefold.__all__


def test_results_for_strings() -> None:
    both = [PUZZLE, EMPTY]
    assert ninefold.solve(both, unique=True) == [SOLUTION, None]
    assert ninefold.minimize(both, seed=1) == [PUZZLE, None]
    assert ninefold.check(both, [SOLUTION, None], minimal=True).tolist() == ["ok", "wrong_solution"]
    counts, ratings = ninefold.count(both, 7), ninefold.rate([SOLUTION, EMPTY])
    assert (counts.dtype, counts.tolist()) == (np.int64, [1, 7])
    assert (ratings.dtype, ratings[0], np.isnan(ratings[1])) == (np.float64, 0, True)
    images, solutions = ninefold.augment([PUZZLE], [SOLUTION], seed=1, copies=2, keep_original=True)
    assert (images[0], ninefold.solve(images)) == (PUZZLE, solutions)
    assert ninefold.canonical(images) == ninefold.canonical([PUZZLE]) * 3
    assert isinstance(ninefold.__version__, str)


def test_results_for_arrays() -> None:
    puzzles, solutions = ninefold.generate(3, seed=1, clues=30, symmetry="mirror", difficulty="easy", offset=1)
    assert (puzzles.dtype, puzzles.shape, solutions.min(), solutions.max()) == (np.uint8, (3, 81), 2, 10)
    solved = ninefold.solve(puzzles.reshape(3, 9, 9).astype(np.int64), offset=1)
    assert (solved.dtype, solved.tolist()) == (np.uint8, solutions.reshape(3, 9, 9).tolist())
    assert not ninefold.solve(np.ones((1, 81), np.uint8)).any()


def test_scores() -> None:
    scores = ninefold.score([PUZZLE, PUZZLE], [f"It is {SOLUTION}", None], by=[1, 2])
    shares = dict.fromkeys(["accuracy", "cell_accuracy", "blank_accuracy"], 0.5)
    assert scores.items() >= {"records": 2, "solved": 1, "unreadable": 1, "skipped": 0, **shares}.items()
    assert [scores["groups"][label]["solved"] for label in "12"] == [1, 0]


@pytest.mark.parametrize("path", sorted(STORED.iterdir()), ids=lambda path: path.name)
def test_stored_files_open(path: Path) -> None:
    offset = int("offset" in path.name)
    puzzles, solutions = ninefold.read(path, offset=offset)
    lines = ["".join(map(str, row)).replace("0", ".") for row in (puzzles - offset).tolist()]
    assert lines == (STORED / "puzzles.lines").read_text().split()
    assert set(ninefold.check(puzzles, solutions, offset=offset)) == {"ok"}
