"""Run the sides of a job in turn, each time in a fresh process, and check that they agree."""

import multiprocessing
import os
import pickle
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_info

OURS = "coursekit"

Call = Callable[[], Any]
Side = Callable[..., Call]
"""Takes the job's inputs, does what is not to be timed, such as imports, and returns the call to
time. It must be picklable: a function of a module, or a `partial` of one."""

_THREAD_LIMITS = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "OPENCV_FOR_THREADS_NUM",
    "LOKY_MAX_CPU_COUNT",
]
_SHORTEST_TURN = 0.3


@dataclass(frozen=True)
class Job:
    """One row of the table.

    `check(ours, theirs)` gets two results, and raises AssertionError if they disagree. It may
    return a remark for the table. `digest(result, *inputs)` first reduces a result, untimed.
    """

    title: str
    inputs: Callable[[], tuple[Any, ...]]
    ours: Side
    peers: dict[str, Side]
    check: Callable[[Any, Any], str | None]
    rounds: int = 3
    digest: Callable[..., Any] | None = None


class Timing(NamedTuple):
    wall: float
    processor: float


class Outcome(NamedTuple):
    timings: dict[str, Timing]
    remarks: dict[str, str | None]


class Disagreement(Exception):
    """A peer's result is not ours, so their times cannot be compared."""


def close_to(rtol: float, atol: float = 0) -> Callable[[Any, Any], None]:
    """Return a `check` for arrays. NaN agrees with nothing."""
    return lambda ours, theirs: np.testing.assert_allclose(
        ours, theirs, rtol, atol, equal_nan=False
    )


def level_the_field(threads: int) -> str:
    """Give every later process the same threads and BLAS kernel, and return the kernel's name.

    faiss and OpenCV bundle an old OpenBLAS, which takes a new processor for a very old one, and
    then multiplies matrices four times more slowly. So all are told what NumPy's copy chose.
    """
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, str(threads)))
    for library in threadpool_info():
        if library["internal_api"] == "openblas" and "numpy" in library["filepath"]:
            os.environ["OPENBLAS_CORETYPE"] = library["architecture"]
    return os.environ.get("OPENBLAS_CORETYPE", "default")


def peak_bytes() -> int:
    """Return the most memory that this process has held."""
    import resource  # Late, as Windows lacks it and can still run the timings.

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def run(job: Job, rounds: int | None = None) -> Outcome:
    """Return each side's best times. The first round's results must agree before any counts."""
    sides = {OURS: job.ours, **job.peers}
    with TemporaryDirectory() as folder:
        inputs = Path(folder, "inputs")
        with inputs.open("wb") as file:
            pickle.dump(job.inputs(), file, protocol=5)

        best, results = {}, {}
        for name, side in sides.items():
            best[name], results[name] = _in_fresh_process(side, inputs, job.digest or _whole)
        remarks = {}
        for name in job.peers:
            try:
                remarks[name] = job.check(results[OURS], results[name])
            except AssertionError as error:
                raise Disagreement(f"{job.title}: {name} disagrees with us. {error}") from error

        for _ in range((rounds or job.rounds) - 1):
            fastest = min(best[name].processor for name in job.peers)
            for name, side in sides.items():
                # A peer that is far behind another cannot change the ratio.
                if name == OURS or best[name].processor < 2 * fastest:
                    timing, _ = _in_fresh_process(side, inputs, None)
                    best[name] = _best_of([best[name], timing])
    return Outcome(best, remarks)


def _in_fresh_process(
    side: Side, inputs: Path, digest: Callable[..., Any] | None
) -> tuple[Timing, Any]:
    # Each process is a copy of one that has only imported these, which saves a second a turn.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["coursekit.features", "sklearn.decomposition"])
    with ProcessPoolExecutor(1, context) as process:
        return process.submit(_take_turn, side, inputs, digest).result()


def _take_turn(side: Side, path: Path, digest: Callable[..., Any] | None) -> tuple[Timing, Any]:
    with path.open("rb") as file:
        inputs = pickle.load(file)
    call, timings = side(*inputs), list[Timing]()
    while sum(timing.processor for timing in timings) < _SHORTEST_TURN:
        wall, processor = time.perf_counter(), time.process_time()
        result = call()
        timings.append(Timing(time.perf_counter() - wall, time.process_time() - processor))
    return _best_of(timings), digest and digest(result, *inputs)


def _whole(result: Any, *inputs: Any) -> Any:
    return result


def _best_of(timings: list[Timing]) -> Timing:
    return Timing(*map(min, zip(*timings)))
