"""The package among signals, threads and forks. Each case has a process of its own, as a failure would hang."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

# Only a handler that runs within the call can end it, and only a thread that gets the GIL can send the signal.
INTERRUPTED = """
import os, signal, threading, numpy, ninefold
signal.signal(signal.SIGINT, signal.default_int_handler)
os.mkfifo("silent")
try:
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    ninefold.{call}
except KeyboardInterrupt:
    print(ninefold.count(["." * 81], limit=3)[0])
"""

FORKED = """
import multiprocessing, ninefold

def work(_):
    return (ninefold.solve(puzzles, threads=2) == solutions).all(), ninefold.augment(puzzles[:1]).tobytes()

puzzles, solutions = ninefold.augment(*ninefold.generate(10, seed=1, clues=40), copies=1000, threads=2)
results = [work(None)]
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    results += pool.map(work, range(4), chunksize=1)
print(all(is_right for is_right, _ in results), len({image for _, image in results}))
"""

THREADED = """
import concurrent.futures, threading, ninefold
threading.Thread(target=ninefold.count, args=(["." * 81], 0), daemon=True).start()
puzzles, solutions = ninefold.generate(10, seed=1, clues=40)
with concurrent.futures.ThreadPoolExecutor(4) as pool:
    print(all((found == solutions).all() for found in pool.map(ninefold.solve, [puzzles] * 20)))
"""

COUNTED = """
import os, ninefold
puzzles, _ = ninefold.generate(4, seed=1, clues=70)
before, left = len(os.listdir("/proc/self/task")), 0
for _ in range(200):
    ninefold.count(puzzles, threads=4)
    left += len(os.listdir("/proc/self/task")) > before
print(left)
"""


def output_of(script: str, folder: Path) -> str:
    done = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "call",
    [
        "count(['.' * 81], limit=0)",
        "count(['.' * 81] * 600, limit=0, threads=2)",
        "solve(numpy.zeros((2_000_000, 81), 'u1'), smallest=True, rules='windoku', threads=2)",
        "generate(1, seed=1, max_clues=17, max_draws=2**60)",
        "read('silent')",
    ],
)
def test_ctrl_c_ends_a_long_call_and_the_next_call_works(call: str, tmp_path: Path) -> None:
    assert output_of(INTERRUPTED.format(call=call), tmp_path) == "3\n"


def test_forked_workers_work_and_draw_their_own_seeds(tmp_path: Path) -> None:
    assert output_of(FORKED, tmp_path) == "True 5\n"


def test_threads_share_an_array_and_a_busy_daemon_does_not_hold_up_the_exit(tmp_path: Path) -> None:
    assert output_of(THREADED, tmp_path) == "True\n"


@pytest.mark.skipif(sys.platform != "linux", reason="counts the threads in /proc")
def test_no_thread_is_alive_after_a_call(tmp_path: Path) -> None:
    assert output_of(COUNTED, tmp_path) == "0\n"
