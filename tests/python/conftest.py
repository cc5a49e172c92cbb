"""What the Python tests share. They need the package installed, and the binary built with the feature `parquet`.

NINEFOLD_BINARY names the binary, if it is not target/debug/ninefold.
"""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.path.abspath(os.environ.get("NINEFOLD_BINARY", ROOT / "target/debug/ninefold"))

Command = Callable[[str, list[str]], list[str]]


def run(args: str, stdin: bytes = b"", code: int = 0) -> subprocess.CompletedProcess[bytes]:
    """Runs the binary, which must exit with `code`."""
    ran = subprocess.run([BINARY, *args.split()], input=stdin, capture_output=True, check=False)
    assert ran.returncode == code, ran.stderr
    return ran


@pytest.fixture(scope="session")
def command() -> Command:
    """Runs the binary with some arguments on some lines, and returns the lines that it prints."""

    def output_lines(arguments: str, lines: list[str]) -> list[str]:
        text = "".join(line + "\n" for line in lines)
        done = subprocess.run([BINARY, *arguments.split()], input=text, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout.splitlines()

    return output_lines


@pytest.fixture
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lines() -> list[str]:
    """Forty puzzles with one solution each. None is minimal."""
    return (ROOT / "datasets/easy.txt").read_text().splitlines()[:40]
