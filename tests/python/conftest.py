"""What the Python tests share. They need the package installed, and the binary built.

NINEFOLD_BINARY names the binary, if it is not target/debug/ninefold.
"""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.path.abspath(os.environ.get("NINEFOLD_BINARY", ROOT / "target/debug/ninefold"))


@pytest.fixture(scope="session")
def command() -> Callable[[str, list[str]], list[str]]:
    """Runs the binary with some arguments on some lines, and returns the lines that it prints."""

    def run(arguments: str, lines: list[str]) -> list[str]:
        text = "".join(line + "\n" for line in lines)
        done = subprocess.run([BINARY, *arguments.split()], input=text, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout.splitlines()

    return run


@pytest.fixture
def lines() -> list[str]:
    """Forty puzzles with one solution each. None is minimal."""
    return (ROOT / "datasets/easy.txt").read_text().splitlines()[:40]
