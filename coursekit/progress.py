"""A progress bar that appears only when there is something to wait for."""

import sys
import threading
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_bar_in_use = threading.Lock()


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield `items`, with a bar after half a second. The bar clears itself at the end.

    Only the outermost loop has a bar, because a notebook cannot clear a second line.
    """
    if not _bar_in_use.acquire(blocking=False):
        yield from items
        return
    # JupyterLab paints standard error red, which a learner takes for a failure.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    try:
        with tqdm(items, desc=label, total=total, file=stream, delay=0.5, leave=False) as bar:
            yield from bar
    finally:
        _bar_in_use.release()
