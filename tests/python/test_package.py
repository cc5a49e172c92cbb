"""Each function of the package against the command of the same name."""

import csv
import json
import math
from typing import Any

import numpy as np
import pytest

import ninefold
from conftest import ROOT, Command

with open(ROOT / "datasets/faulty.csv") as file:
    FAULTY = [row for row in csv.DictReader(file) if row["expected"] != "malformed"]
PUZZLES = [row["puzzle"] for row in FAULTY]
SOLUTIONS = [row["solution"] for row in FAULTY]
NEEDS_NESTED_CHAINS = "....6...75...79.3....43.....6...72..4..........3....16..5.9.3..3..6....4..9.4.57."


def grids_or_none(lines: list[str]) -> list[str | None]:
    return [line if len(line) == 81 else None for line in lines]


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("--unique", {"unique": True}),
        ("--smallest", {"smallest": True}),
        ("--max-guesses 0", {"max_guesses": 0}),
    ],
)
def test_solve(command: Command, flags: str, keywords: dict[str, Any]) -> None:
    solutions = ninefold.solve(PUZZLES, **keywords)
    assert solutions == grids_or_none(command(f"solve {flags}", PUZZLES))
    assert None in solutions


def test_count(command: Command) -> None:
    puzzles = [*PUZZLES, "." * 81]
    for flags, counts in [("", ninefold.count(puzzles)), ("--limit 3", ninefold.count(puzzles, limit=3))]:
        assert counts.dtype == np.int64
        assert counts.tolist() == [int(line.rstrip("+")) for line in command(f"count {flags}", puzzles)]
    assert ninefold.count(["." * 81], limit=0, max_guesses=10).tolist() == [-1]


def test_check() -> None:
    verdicts = ninefold.check(PUZZLES, SOLUTIONS, minimal=True)
    assert verdicts.tolist() == [row["expected"].replace("gave_up", "ok") for row in FAULTY]
    assert "gave_up" in ninefold.check(PUZZLES, max_guesses=0)
    assert set(ninefold.check(PUZZLES)) == {"ok", "conflict", "no_solution", "multiple"}


def test_rate(command: Command) -> None:
    puzzles = [*PUZZLES[:-1], NEEDS_NESTED_CHAINS]
    rows = csv.DictReader(command("rate", puzzles))
    expected = [float(row["rating"] or math.inf) if row["status"] == "ok" else math.nan for row in rows]
    np.testing.assert_array_equal(ninefold.rate(puzzles), expected)
    assert math.inf in expected
    assert math.nan in expected


def test_canonical(command: Command) -> None:
    forms = ninefold.canonical(PUZZLES)
    assert forms == command("convert --canonical", PUZZLES)
    assert ninefold.canonical(ninefold.augment(PUZZLES, seed=1)) == forms


def test_minimize(command: Command, lines: list[str]) -> None:
    puzzles = [*lines, "." * 81]
    minimal = ninefold.minimize(puzzles, seed=5)
    assert minimal == grids_or_none(command("minimize --seed 5", puzzles))
    assert minimal != ninefold.minimize(puzzles, seed=6)
    assert minimal[-1] is None


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("--copies 3 --keep-original", {"copies": 3, "keep_original": True}),
        ("--copies 300", {"copies": 300}),
        ("--rules diagonal", {"rules": "diagonal"}),
    ],
)
def test_augment(command: Command, lines: list[str], flags: str, keywords: dict[str, Any]) -> None:
    solutions = command("solve", lines)
    puzzles, images = ninefold.augment(lines, solutions, seed=2, **keywords)
    # The command seeds each record by its place in bytes, so only the first gets the same symmetries.
    first = command(f"augment --seed 2 {flags}", lines[:1])
    assert puzzles[: len(first)] == first
    assert ninefold.canonical(puzzles) == [form for form in ninefold.canonical(lines) for _ in first]
    assert puzzles == ninefold.augment(lines, seed=2, **keywords)
    assert images == ninefold.solve(puzzles)


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("--clues 40", {"clues": 40}),
        ("--max-clues 23", {"max_clues": 23}),
        ("--difficulty easy,hard", {"difficulty": ["easy", "hard"]}),
        ("--difficulty 2.6-4.4 --symmetry mirror", {"difficulty": "2.6-4.4", "symmetry": "mirror"}),
        ("--difficulty 2.0", {"difficulty": 2.0}),
        ("--rules diagonal --clues 40", {"rules": ["diagonal"], "clues": 40}),
    ],
)
def test_generate(command: Command, flags: str, keywords: dict[str, Any]) -> None:
    puzzles, solutions = ninefold.generate(5, seed=3, **keywords)
    assert puzzles.shape == (5, 81)
    assert puzzles.dtype == solutions.dtype == np.uint8
    expected = command(f"generate -n 5 --seed 3 --blank 0 {flags}", [])
    assert ["".join(map(str, row)) for row in puzzles] == expected
    np.testing.assert_array_equal(solutions, ninefold.solve(puzzles, rules=keywords.get("rules")))


def test_score(command: Command) -> None:
    answers: list[str | None] = [*SOLUTIONS]
    answers[0] = f"First {PUZZLES[0]}, and so:\n" + "\n".join(SOLUTIONS[0][at : at + 9] for at in range(0, 81, 9))
    answers[1:5] = ["I cannot solve this", None, PUZZLES[3], SOLUTIONS[4][:80]]
    labels = np.arange(len(PUZZLES)) % 3
    records = [
        json.dumps({"puzzle": puzzle, "reply": answer, "label": int(label)})
        for puzzle, answer, label in zip(PUZZLES, answers, labels, strict=True)
    ]
    scores = ninefold.score(PUZZLES, answers, by=labels)
    printed = json.loads("".join(command("score --prediction-column reply --by label --json", records)))
    assert {**scores, "prediction_column": "reply"} == printed
    assert (scores["unreadable"], scores["skipped"]) == (3, 2)
    assert ninefold.score(PUZZLES, answers) == {**scores, "groups": {}}


def test_rules_reach_every_search() -> None:
    puzzles, solutions = ninefold.generate(2, seed=1, rules="diagonal, anti-king", clues=20)
    rules = ("anti-king", "diagonal")
    assert ninefold.check(puzzles).tolist() == ["multiple"] * 2
    assert ninefold.check(puzzles, solutions, rules=rules).tolist() == ["ok"] * 2
    assert ninefold.count(puzzles, rules=rules).tolist() == [1, 1]
    assert ninefold.check(ninefold.minimize(puzzles, seed=1, rules=rules), minimal=True, rules=rules)[0] == "ok"
    assert ninefold.score(puzzles, ninefold.solve(puzzles), rules=rules)["solved"] == 0


def test_results_do_not_depend_on_the_threads(lines: list[str]) -> None:
    puzzles = ninefold.augment(lines, seed=1, copies=300, threads=1)
    assert puzzles == ninefold.augment(lines, seed=1, copies=300, threads=3)
    solutions = ninefold.solve(puzzles, threads=3)
    assert solutions == ninefold.solve(puzzles, threads=1)
    assert set(ninefold.check(puzzles, solutions, threads=3)) == {"ok"}


def test_no_seed_means_a_new_one(lines: list[str]) -> None:
    assert ninefold.augment(lines) != ninefold.augment(lines)
    assert ninefold.minimize(lines) != ninefold.minimize(lines)
    assert ninefold.generate(1)[0].tolist() != ninefold.generate(1)[0].tolist()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"n": -1}, "`n` must be at least 0"),
        ({"seed": 2**64}, "`seed` must be at most"),
        ({"threads": -1}, "`threads`"),
        ({"offset": 247}, "`offset` must be at most 246"),
        ({"clues": 82}, "`clues`"),
        ({"rules": "killer"}, "one of diagonal, windoku"),
        ({"symmetry": "spiral"}, "one of rotate180"),
        ({"difficulty": "evil"}, "not a grade"),
        ({"difficulty": "hard", "rules": "diagonal"}, "`difficulty` cannot go with `rules`,"),
        ({"max_clues": 17, "max_draws": 5}, "5 draws in a row .* raise `max_draws`"),
    ],
)
def test_a_wrong_keyword_is_named(keywords: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        ninefold.generate(**{"n": 1, "seed": 1, **keywords})


def test_a_result_too_large_for_any_memory_is_refused(lines: list[str]) -> None:
    with pytest.raises(MemoryError):
        ninefold.generate(10**16)
    with pytest.raises((MemoryError, ValueError)):
        ninefold.augment(lines, copies=2**62)
    with pytest.raises(ValueError, match="`copies` must be at least 1"):
        ninefold.augment(lines, copies=0)
