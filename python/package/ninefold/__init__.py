"""Solve, check, rate, augment and generate Sudoku puzzles by the million.

Puzzles are an integer array with 0 for a blank, or a sequence of strings with one character for each
cell and any of ``0 . _ ? * - x`` for a blank. At 9x9 an array has the shape (N, 81) or (N, 9, 9).
Grids come back in the form that was given: a uint8 array of the same shape, or a list of strings. A
column of pandas, polars or Arrow works like a list of its items, and ``pandas.NA`` like None. Within a
grid, None is a blank.

Other sizes from 4x4 to 25x25 are detected from the shape of the array or the length of the strings.
In strings their digits are ``1-9`` and then ``A-P``, or letters from ``A``. Above 9x9 they may also start
at ``0``, as in ``0-9A-F``, if the blank is another character.

A wrong shape or value raises ValueError, which names the row, counted from 0. A bad puzzle, such as
one without a solution, is a result and not an exception.

These keywords mean the same wherever they appear:

rules: variant rules to add: "diagonal", "windoku", "anti-knight", "anti-king", or a list.
box: the rows and columns of a box, such as (3, 2). The default is as square as possible: (2, 3) at 6x6.
max_guesses: give up on a puzzle that needs more guesses than this.
seed: the same seed and input give the same result. The default is a new seed for each call.
offset: 1 means that arrays, given or returned, hold each value + 1. A failure is still a row of zeros.
threads: the most threads to use. The default is all cores. Results do not depend on it.

Every call releases the GIL while it works, answers Ctrl-C, and keeps no thread for later calls, so
the process may fork afterwards. Do not change an array while a call reads it.
"""

from ninefold._native import (
    __version__,
    augment,
    canonical,
    check,
    count,
    dedup,
    explain,
    generate,
    minimize,
    rate,
    read,
    score,
    select,
    solve,
    split,
)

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
