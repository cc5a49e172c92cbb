"""Running ninefold and headless Chromium, for the scripts that look at pages.

NINEFOLD_BINARY names a binary to use in place of a release build, and CHROMIUM a browser that is not on the PATH.
"""

import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATASETS = ROOT / "datasets"
OFFLINE = (
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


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


def screenshot(page: Path, image: Path, width: int, height: int) -> None:
    chromium(page, "--hide-scrollbars", f"--window-size={width},{height}", f"--screenshot={image}")


def print_to_pdf(page: Path) -> Path:
    pdf = page.with_suffix(".pdf")
    chromium(page, "--no-pdf-header-footer", f"--print-to-pdf={pdf}")
    return pdf
