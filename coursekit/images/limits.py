"""How large a picture may be, and how many pixels all threads together may decode at once."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from PIL import Image

# The largest phone cameras give 16,320 × 12,240 pixels, just under 200 million.
MOST_PIXELS = 250_000_000
MOST_UPLOAD_MEGABYTES = 100

_PIXELS_AT_ONCE = 40_000_000

_turn = threading.Condition()
_readers = 0
_decoding: list[int] = []
_undo = ExitStack()


@contextmanager
def size_limit() -> Iterator[None]:
    """Make Pillow refuse a picture of more than `MOST_PIXELS`, and accept the rest quietly.

    Pillow's limit is lower, and is one setting for the whole program. So the first reader to
    arrive changes it, and the last to leave puts it back.
    """
    global _readers
    with _turn:
        if not _readers:
            _undo.callback(setattr, Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)
            Image.MAX_IMAGE_PIXELS = MOST_PIXELS // 2  # It warns at this, and refuses at twice it.
            _undo.enter_context(warnings.catch_warnings())
            warnings.filterwarnings("ignore", module=r"PIL\.")
        _readers += 1
    try:
        yield
    finally:
        with _turn:
            _readers -= 1
            if not _readers:
                _undo.close()


@contextmanager
def room_for(pixels: int) -> Iterator[None]:
    """Wait for room to decode so many pixels, so that more cores do not need more memory."""
    with _turn:
        _turn.wait_for(lambda: not _decoding or sum(_decoding) + pixels <= _PIXELS_AT_ONCE)
        _decoding.append(pixels)
    try:
        yield
    finally:
        with _turn:
            _decoding.remove(pixels)
            _turn.notify_all()
