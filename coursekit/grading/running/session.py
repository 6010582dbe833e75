"""Keep a notebook's variables alive in a worker, whatever single statements do.

A statement that fails costs only what needs it. When one hangs or kills its process, a new
process runs the notebook again without it.
"""

import contextlib
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.running import bubblewrap, wire
from coursekit.grading.running.channel import Channel, Stopped
from coursekit.grading.running.sandbox import MEGABYTE, Sandbox

_SECONDS_TO_START = 60
_SECONDS_AFTER_A_STOP = 3
"""For the rest of a cell in which a statement had to be stopped."""
_MOST_PASSES = 10
_TIMEOUTS_IN_ALL, _SPARE_SECONDS = 20, 60

Place = tuple[int, int]
"""A cell's position, and that of a statement in it."""
_WHOLE_CELL = -1


@dataclass(frozen=True)
class Code:
    """One code cell. Its number is 0 if the student's notebook has lost it."""

    number: int
    source: str
    role: str = ""
    """A "set-up" is not held to the student's time limit. A "demonstration" runs only if needed."""


class Session:
    def __init__(self, cells: Sequence[Code], sandbox: Sandbox, data: Path | None) -> None:
        self.cells, self.sandbox, self._data = list(cells), sandbox, data
        self.spent = 0.0
        """The seconds that the last request took."""
        self._errors: dict[Place, str] = {}
        self._stops: dict[Place, str] = {}
        self._skipped = {cell for cell in cells if cell.role == "demonstration"}
        self._seconds_left = _TIMEOUTS_IN_ALL * sandbox.timeout + _SPARE_SECONDS
        self._deadline = time.monotonic() + sandbox.deadline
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

    def ask(self, action: str, *arguments: Any, seconds: float, most_bytes: int = MEGABYTE) -> Any:
        """Return the reply of a worker that has run the notebook, or raise `Stopped`."""
        while time.monotonic() < self._deadline:
            if self._channel is None:
                self._start()
                with contextlib.suppress(Stopped):
                    self._run_cells()
                self._restart_for_demonstrations(list(self._errors.values()))
                continue
            reply = self._ask(action, *arguments, seconds=seconds, most_bytes=most_bytes)
            if not self._restart_for_demonstrations([reply["error"]]):
                return reply
        raise Stopped("was not reached before the time for the whole notebook ran out")

    def _ask(self, *request: Any, seconds: float, most_bytes: int = MEGABYTE) -> Any:
        channel = self._channel
        assert channel
        if self._seconds_left < 0:
            raise Ungradable("out of time", "So many cells ran out of time that grading gave up.")
        # No request may use up the time that the later ones need.
        longest = (self._deadline - time.monotonic()) / 4
        try:
            reply = channel.ask(*request, seconds=seconds, longest=longest, most_bytes=most_bytes)
            reply["error"] = wire.text(reply.get("error", ""))
            # Its variables may still hold all the memory.
            if reply["error"].partition(":")[0].endswith("MemoryError"):
                raise Stopped(self.sandbox.out_of_memory)
            return reply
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
            advice = f"\n\n{bubblewrap.cure()}" if self.sandbox.kind == "bubblewrap" else ""
            raise GradingError(f"Python did not start: {said or reason}{advice}") from None

    def _run_cells(self) -> None:
        """Run from the top. Statements that lacked a name get another go, as cells get moved."""
        self._errors = {}
        for position, cell in enumerate(self.cells):
            if cell not in self._skipped:
                self._run_cell(position, cell)
        for _ in range(_MOST_PASSES):
            early = [place for place, error in self._errors.items() if _missing_name(error)]
            for place in early:
                self._attempt(place, self.sandbox.timeout, "run", *place)
            if all(place in self._errors for place in early):
                break

    def _run_cell(self, position: int, cell: Code) -> None:
        seconds = self.sandbox.timeout
        if cell.role == "set-up":
            seconds = max(seconds, _SECONDS_TO_START)
        reply = self._attempt((position, _WHOLE_CELL), seconds, "split", position, cell.source)
        count = reply.get("count")
        for statement in range(count if isinstance(count, int) else 0):
            if (position, statement) in self._stops:
                seconds = min(seconds, _SECONDS_AFTER_A_STOP)
            else:
                self._attempt((position, statement), seconds, "run", position, statement)
                seconds -= self.spent

    def _attempt(self, place: Place, seconds: float, *request: Any) -> Any:
        """Ask something about one statement, and note what becomes of it."""
        if place in self._stops:
            return {}
        try:
            reply = self._ask(*request, seconds=seconds)
        except Stopped as reason:
            self._stops[place] = str(reason)
            raise
        self._errors.pop(place, None)
        if reply["error"]:
            self._errors[place] = reply["error"]
        return reply

    def _restart_for_demonstrations(self, errors: Sequence[str]) -> bool:
        """Stop skipping the demonstrations, if an error is for want of a name in one."""
        words = {word for cell in self._skipped for word in re.findall(r"\w+", cell.source)}
        if not words.intersection(map(_missing_name, errors)):
            return False
        self._skipped = set()
        self.stop()
        return True

    @property
    def faults(self) -> dict[Code, str]:
        """The first thing that went wrong in each cell, apart from calls of untouched stubs."""
        errors = {
            place: f"had an error, {error}"
            for place, error in self._errors.items()
            if not error.startswith("NotImplementedError")
        }
        found: dict[Code, str] = {}
        for (position, _), fault in sorted((errors | self._stops).items()):
            found.setdefault(self.cells[position], fault)
        return found

    def describe_faults(self) -> list[str]:
        """Say which of the notebook's own cells failed."""
        return [
            f"Cell {cell.number}, which begins `{_first_line(cell.source)}`, {fault}."
            for cell, fault in self.faults.items()
            if cell.number
        ]

    def explain_absence(self, name: str) -> str:
        """Say why there is no function of this name."""
        for cell, fault in self.faults.items():
            if re.search(rf"\bdef\s+{name}\b", cell.source):
                return f"Cell {cell.number}, which should define `{name}`, {fault}."
        return f"No cell defines `{name}`."


def _missing_name(error: str) -> str:
    found = re.match(r"NameError: name '(\w+)'", error)
    return found[1] if found else ""


def _first_line(source: str) -> str:
    return source.strip().partition("\n")[0][:60].replace("`", "'")
