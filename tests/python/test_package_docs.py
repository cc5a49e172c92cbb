"""What the package says about itself: its page, its docstrings and its stubs."""

import doctest
import importlib.metadata
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ninefold
from conftest import ROOT, Command


def test_the_examples_of_the_page_are_true(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```pycon\n(.*?)```", Path("docs/python.md").read_text(), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, None)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 0
    assert results.failed == 0


def test_every_keyword_is_on_the_page_and_in_the_help() -> None:
    page = (ROOT / "docs/python.md").read_text()
    for function in filter(callable, (getattr(ninefold, name) for name in ninefold.__all__)):
        keywords = re.findall(r"(\w+)=", str(inspect.signature(function)))
        assert "offset" in keywords, function
        for keyword in keywords:
            assert re.search(rf"\b{keyword}[:,]", f"{function.__doc__}{ninefold.__doc__}"), (function, keyword)
            assert re.search(rf"[`( ]{keyword}[`=]", page), keyword


def test_the_installed_stubs_match_the_module(tmp_path: Path) -> None:
    assert Path(ninefold.__file__).with_name("py.typed").exists()
    stubtest = [sys.executable, "-m", "mypy.stubtest", "ninefold"]
    done = subprocess.run(stubtest, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_the_version_is_that_of_the_command(command: Command) -> None:
    assert command("--version", []) == [f"ninefold {ninefold.__version__}"]
    assert importlib.metadata.version("ninefold") == ninefold.__version__
