"""Build the pedestrians: `python -m data.pedestrians.build UNPACKED_OPENCV_DOC_PACKAGE`."""

import sys
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from data.opencv_samples import LICENCE, VIDEO_CREDIT, video_frames
from data.saving import as_jpeg, packed, save

# In these frames, background subtraction gives each person a box of their own.
# fmt: off
EARLIER = [
    0, 4, 8, 179, 183, 187, 191, 195, 199, 203, 212, 222, 232, 242, 246, 268, 273, 277, 299, 323,
    374, 378, 382, 386, 390, 396, 400, 412, 424, 428, 432, 440, 448, 452, 456, 468,
]
LATER = [540, 544, 553, 633, 637, 641, 645, 649, 653, 663, 667, 675, 679, 683, 687, 713]
# fmt: on
LEAST_DIFFERENCE = 45
LEAST_AREA = 250


def moving_things(frame: np.ndarray, background: np.ndarray) -> np.ndarray:
    """Return a box (top, left, height, width) for each region that differs from the background."""
    differs = (cv2.absdiff(frame, background).max(axis=2) > LEAST_DIFFERENCE).astype(np.uint8)
    without_specks = cv2.morphologyEx(differs, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    joined = cv2.morphologyEx(without_specks, cv2.MORPH_CLOSE, np.ones((13, 5), np.uint8))
    left, top, width, height, area = cv2.connectedComponentsWithStats(joined)[2][1:].T
    return np.column_stack([top, left, height, width])[area >= LEAST_AREA]


def build(source: Path) -> None:
    """Write the chosen frames, with their numbers and their boxes."""
    background = np.median(list(islice(video_frames(source), 0, None, 20)), axis=0).astype(np.uint8)
    numbers = EARLIER + LATER
    frames = [frame for number, frame in enumerate(video_frames(source)) if number in numbers]
    boxes = [moving_things(frame, background) for frame in frames]
    save(
        Path(__file__).parent,
        title="Pedestrians: frames from a fixed camera, with a box around each person",
        credit=VIDEO_CREDIT,
        licence=LICENCE,
        labels=["earlier"] * len(EARLIER) + ["later"] * len(LATER),
        frame=numbers,
        boxes=np.concatenate(boxes),
        box_ends=np.cumsum([len(found) for found in boxes]),
        **packed(as_jpeg(Image.fromarray(frame), quality=80) for frame in frames),
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]))
