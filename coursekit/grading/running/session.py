"""Keep a notebook's variables alive in a worker, whatever single cells do.

When a cell hangs or kills its process, a new process runs the notebook again without that cell.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.running import wire
from coursekit.grading.running.channel import Channel, Stopped
from coursekit.grading.running.sandbox import HOW_TO_GET_ONE, MEGABYTE, Sandbox

_SECONDS_TO_START = 60
_MOST_PASSES = 10
_TIMEOUTS_IN_ALL, _SPARE_SECONDS = 20, 60


@dataclass(frozen=True)
class Code:
    """One code cell. The instructor's set-up is not held to the student's time limit."""

    number: int
    source: str
    is_set_up: bool = False


class Session:
    def __init__(self, cells: Sequence[Code], sandbox: Sandbox, data: Path | None) -> None:
        self.cells, self.sandbox, self._data = list(cells), sandbox, data
        self.faults: dict[Code, str] = {}
        """Why each cell that failed did so."""
        self.spent = 0.0
        """The seconds that the last request took."""
        self._seconds_left = _TIMEOUTS_IN_ALL * sandbox.timeout + _SPARE_SECONDS
        self._channel: Channel | None = None
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        """End the process. The next request starts another."""
        self._channel = None
        self._cleanup.close()

    def skip_unneeded(self, optional: set[str]) -> None:
        """Leave out the `optional` cells that no other needs. Call this before anything else.

        The worker decides, as even parsing a student's code can crash Python.
        """
        sources = [cell.source for cell in self.cells]
        self._start()
        with contextlib.suppress(Stopped):
            reply = self._ask("choose", sources, optional, seconds=_SECONDS_TO_START)
            self.cells = [self.cells[position] for position in reply["needed"]]
            self._run_cells()

    def ask(self, action: str, *arguments: Any, seconds: float, most_bytes: int = MEGABYTE) -> Any:
        """Return the reply of a worker that has run the notebook, or raise `Stopped`."""
        while self._channel is None:
            self._start()
            with contextlib.suppress(Stopped):
                self._run_cells()
        return self._ask(action, *arguments, seconds=seconds, most_bytes=most_bytes)

    def _ask(self, *request: Any, seconds: float, most_bytes: int = MEGABYTE) -> Any:
        channel = self._channel
        assert channel
        if self._seconds_left < 0:
            raise Ungradable("out of time", "So many cells ran out of time that grading gave up.")
        try:
            return channel.ask(*request, seconds=seconds, most_bytes=most_bytes)
        except Stopped:
            self.stop()
            self._seconds_left -= 1  # Crashes take no time, but must not go on for ever either.
            raise
        finally:
            self.spent = channel.spent
            self._seconds_left -= channel.spent

    def _start(self) -> None:
        process = self._cleanup.enter_context(self.sandbox.start(self._data))
        self._channel = Channel(process, self.sandbox)
        try:
            self._channel.ask("hello", seconds=_SECONDS_TO_START)
        except Stopped as reason:
            self.stop()
            said = wire.text(process.stderr.read().decode(errors="replace")[-600:]).strip()
            advice = f"\n\n{HOW_TO_GET_ONE}" * (self.sandbox.kind == "bubblewrap")
            raise GradingError(f"Python did not start: {said or reason}{advice}") from None

    def _run_cells(self) -> None:
        """Run from the top. Cells that lacked a name get another go, in case they were moved."""
        waiting = self.cells
        for _ in range(_MOST_PASSES):
            early = [cell for cell in waiting if self._run(cell).startswith("NameError")]
            waiting = early if len(early) < len(waiting) else []

    def _run(self, cell: Code) -> str:
        seconds = max(self.sandbox.timeout, _SECONDS_TO_START * cell.is_set_up)
        try:
            reply = self._ask("cell", cell.source, f"<cell {cell.number}>", seconds=seconds)
            error = wire.text(reply.get("error", ""))
            self.check_memory(error)
        except Stopped as reason:
            self.faults[cell] = str(reason)
            self.cells = [other for other in self.cells if other != cell]
            raise
        self.faults.pop(cell, None)
        if error:
            self.faults[cell] = f"stopped with {error}"
        return error

    def check_memory(self, error: str) -> None:
        """Give up a process that ran out of memory, as its variables may still hold it all."""
        if error.partition(":")[0].endswith("MemoryError"):
            self.stop()
            raise Stopped(self.sandbox.out_of_memory)

    def describe_faults(self) -> list[str]:
        """Say which of the notebook's own cells failed, apart from calls of untouched stubs."""
        return [
            f"Cell {cell.number}, which begins `{_first_line(cell.source)}`, {fault}."
            for cell, fault in sorted(self.faults.items(), key=lambda item: item[0].number)
            if cell.number and not fault.startswith("stopped with NotImplementedError")
        ]


def _first_line(source: str) -> str:
    return source.strip().partition("\n")[0][:60].replace("`", "'")
