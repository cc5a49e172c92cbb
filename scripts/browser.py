"""Running ninefold and headless Chromium, for the scripts that look at pages.

NINEFOLD_BINARY names a binary to use in place of a release build, and CHROMIUM a browser that is not on the PATH.
"""

import functools
import html
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
DATASETS = ROOT / "datasets"
OFFLINE = (
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)

# The pages forbid scripts, so another page holds them in frames and looks at them from outside.
INSPECTOR = """
onload = () => document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument;
    return {
        elements: [...page.querySelectorAll("body *")].map(element => element.localName),
        text: page.body.textContent,
        overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
        height: Math.ceil(page.body.getBoundingClientRect().bottom),
        grids: [...page.querySelectorAll(".grid")].map(grid => grid.getBoundingClientRect()).map(
            box => [box.width, box.height]),
    };
}));
"""


class Seen(TypedDict):
    """A page as the browser laid it out. Lengths are in pixels."""

    elements: list[str]
    text: str
    overflow: int
    height: int
    grids: list[list[float]]


@functools.cache
def binary() -> Path:
    if named := os.environ.get("NINEFOLD_BINARY"):
        return Path(named).resolve()
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "ninefold"


def ninefold(folder: Path, *args: str | Path) -> str:
    """The standard output of a run in a folder. Bad records are allowed, and errors are not."""
    ran = subprocess.run([binary(), *args, "-q"], cwd=folder, capture_output=True, encoding="utf-8")
    if ran.returncode not in (0, 1):
        raise SystemExit(ran.stderr)
    return ran.stdout


def chromium(page: Path, *flags: str) -> str:
    """Opens a page with a new profile, and returns what the browser prints."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        raise SystemExit("install Chromium, or set CHROMIUM to its path")
    # Chromium's sandbox does not start as root.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, "--headless", "--disable-gpu", *OFFLINE, *as_root, f"--user-data-dir={profile}"]
        ran = subprocess.run([*command, *flags, page.as_uri()], capture_output=True, encoding="utf-8", timeout=300)
    if ran.returncode:
        raise SystemExit(ran.stderr)
    return ran.stdout


def on_screen(folder: Path, pages: list[str], width: int) -> list[Seen]:
    frames = "".join(f'<iframe width={width} height=600 srcdoc="{html.escape(page)}"></iframe>' for page in pages)
    holder = folder / "frames.html"
    holder.write_text(f"<!DOCTYPE html><meta charset=utf-8><script>{INSPECTOR}</script>{frames}", encoding="utf-8")
    body = chromium(holder, "--hide-scrollbars", "--dump-dom").partition("<body>")[2].rpartition("</body>")[0]
    seen: list[Seen] = json.loads(html.unescape(body))
    return seen


def with_style(page: str, css: str) -> str:
    return page.replace("</head>", f"<style>{css}</style></head>")


def screenshot(folder: Path, page: str, image: Path, width: int) -> None:
    """Takes a picture of a whole page, whose height depends on the machine's fonts."""
    height = on_screen(folder, [page], width)[0]["height"]
    path = folder / "shown.html"
    path.write_text(page, encoding="utf-8")
    chromium(path, "--hide-scrollbars", f"--window-size={width},{height}", f"--screenshot={image}")


def on_paper(folder: Path, page: str, paper: str) -> list[str]:
    """Prints a page to PDF, and returns the text of each sheet."""
    path, pdf = folder / "printed.html", folder / "printed.pdf"
    path.write_text(with_style(page, f"@page {{ size: {paper}; }}"), encoding="utf-8")
    pdf.unlink(missing_ok=True)
    chromium(path, "--no-pdf-header-footer", f"--print-to-pdf={pdf}")
    return subprocess.check_output(["pdftotext", "-raw", pdf, "-"], encoding="utf-8").split("\f")[:-1]
