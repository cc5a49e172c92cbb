"""The worked page, with its Python in its place among the commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

from conftest import BINARY, ROOT


def test_the_training_loop_runs_on_the_arrays_that_the_page_writes(tmp_path: Path) -> None:
    before, loop = (ROOT / "docs/training.md").read_text().split("```python\n")
    commands = re.findall(r"^\$ (.*)", before, re.MULTILINE)
    (tmp_path / "datasets").symlink_to(ROOT / "datasets")
    path = f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-c", "\n".join(commands)], cwd=tmp_path, env={"PATH": path}, check=True)

    script = loop.split("```")[0] + "print(step, len(inputs))"
    steps, rows = map(int, subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).split())
    assert steps == (rows - 1) // 256 > 0
