"""The CPU time and peak memory of a command, or of a function in a process of its own."""

import gc
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

RUNS = 5
COMMAND = Path(sys.executable).with_name("pairingsheet")
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of `ru_maxrss`

# A child's peak memory starts from its parent's, so its parent is a bare Python.
_PARENT = """
import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(status != 0)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any


Work = Callable[[], Usage]


def require(holds: bool, problem: str) -> None:
    """A time is worth nothing if the answer is wrong."""
    if not holds:
        raise SystemExit(f"The benchmark stops: {problem}")


def process(*command: object) -> Usage:
    """The answer is the lines that it printed."""
    words = [str(word) for word in command]
    parent = [sys.executable, "-I", "-S", "-c", _PARENT]
    done = subprocess.run([*parent, *words], capture_output=True, encoding="utf-8")
    require(not done.returncode, f"{' '.join(words)} failed.\n{done.stdout}{done.stderr}")
    *lines, figures = done.stdout.splitlines()
    seconds, peak = map(float, figures.split())
    return Usage(seconds, peak / _MEGABYTE, lines)


def python(code: str, *arguments: object) -> Usage:
    return process(sys.executable, "-c", code, *arguments)


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    gc.disable()
    try:
        start = time.process_time()
        answer = function(*arguments)
        return time.process_time() - start, answer
    finally:
        gc.enable()


@dataclass(frozen=True)
class Bench:
    folder: Path
    quick: bool

    def call(self, function: Callable[..., tuple[float, Any]], *arguments: Any) -> Usage:
        """`function` times the part of its work that counts, and returns as `timed` does."""
        path = self.folder / "call.pickle"
        path.write_bytes(pickle.dumps((function, arguments)))
        whole = python(f"from {__name__} import answer_call; answer_call()", path)
        seconds, answer = pickle.loads(path.read_bytes())
        return Usage(seconds, whole.megabytes, answer)

    def beside_slow(self, ours: Work, slow: Work) -> tuple[Usage, Usage | None]:
        before = [ours() for _ in range(RUNS // 2)]
        theirs = None if self.quick else slow()
        after = [ours() for _ in range(RUNS - RUNS // 2)]
        return _least([*before, *after]), theirs


def answer_call() -> None:
    path = Path(sys.argv[1])
    function, arguments = pickle.loads(path.read_bytes())
    path.write_bytes(pickle.dumps(function(*arguments)))


def in_turns(ours: Work, beside: Work, times_as_often: int = 1) -> tuple[Usage, Usage]:
    turns = [(ours(), beside()) for _ in range(RUNS * times_as_often)]
    return _least([one for one, _ in turns]), _least([other for _, other in turns])


def _least(runs: list[Usage]) -> Usage:
    return Usage(min(r.seconds for r in runs), max(r.megabytes for r in runs), runs[0].answer)
