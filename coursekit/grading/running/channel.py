"""Ask the student's process one thing at a time, and stop waiting when it passes a limit."""

import contextlib
import json
import math
import pickle
import sys
import threading
import time
from typing import Any

import psutil

from coursekit.grading.running.sandbox import MEGABYTE, Sandbox, family

_GLANCE = 0.1
_LONGEST_WAIT = 10
"""However busy the machine, no request lasts more than this many times its limit."""


class Stopped(Exception):
    """The process is of no further use. The message completes "It ...", for the student."""


class Channel:
    def __init__(self, process: psutil.Popen, sandbox: Sandbox) -> None:
        self.process, self.sandbox = process, sandbox
        self.spent = 0.0
        """The seconds that the last request took."""

    def ask(
        self,
        action: str,
        *arguments: Any,
        seconds: float,
        longest: float = math.inf,
        most_bytes: int = MEGABYTE,
    ) -> Any:
        """Return the worker's reply.

        Time spent waiting for a free core counts towards `longest`, but not towards `seconds`.
        """
        longest = min(longest, _LONGEST_WAIT * max(seconds, 1))
        replies: list[bytes] = []
        is_over = threading.Event()

        def exchange() -> None:
            with contextlib.suppress(OSError, ValueError):
                request = memoryview(pickle.dumps((action, arguments)))
                while request:
                    request = request[self.process.stdin.raw.write(request) :]
                replies.append(self.process.stdout.readline(most_bytes))
            is_over.set()

        self.spent, used, began = 0.0, None, time.monotonic()
        threading.Thread(target=exchange, daemon=True).start()
        while not is_over.wait(_GLANCE):
            used_before, (used, memory, is_busy) = used, self._usage()
            worked = 0 if used_before is None else used - used_before
            self.spent += max(worked, 0 if is_busy else _GLANCE)
            if memory > self.sandbox.memory * MEGABYTE:
                raise Stopped(self.sandbox.out_of_memory)
            if self.spent > seconds or time.monotonic() - began > longest:
                self.spent = max(self.spent, seconds)
                raise Stopped(self.sandbox.out_of_time)
        self.spent += min(time.monotonic() - began, _GLANCE)
        if replies and len(replies[0]) >= most_bytes:
            raise Stopped("returned far more than was asked for")
        try:
            return dict(json.loads(replies[0]))
        except (IndexError, ValueError, TypeError, RecursionError):
            raise Stopped("made Python crash or quit") from None

    def _usage(self) -> tuple[float, int, bool]:
        """Return the processor time, the memory, and whether anything wants a core."""
        seconds, memory, is_busy = 0.0, 0, False
        members = family(self.process)
        for member in members:
            with contextlib.suppress(psutil.Error), member.oneshot():
                seconds += sum(member.cpu_times()[:4])
                memory += member.memory_info().rss
                is_busy |= member.status() == psutil.STATUS_RUNNING
        if sys.platform != "linux":  # Elsewhere, a process that sleeps may be "running" too.
            return seconds, memory, False
        if memory > self.sandbox.memory * MEGABYTE:
            memory = sum(map(_share_of_memory, members))
        return seconds, memory, is_busy


def _share_of_memory(process: psutil.Process) -> int:
    """Count once the pages that forked processes have in common. This is the slower measure."""
    with contextlib.suppress(psutil.Error):
        return int(process.memory_full_info().pss)
    with contextlib.suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0
