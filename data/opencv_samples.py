"""What the sets from OpenCV's sample data share."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

SAMPLES = "usr/share/doc/opencv-doc/examples/data"
LICENCE = "Apache-2.0 AND BSD-3-Clause"
VIDEO_CREDIT = "PETS 2009, Ferryman and Shahrokni, University of Reading; from OpenCV's samples."


def video_frames(source: Path) -> Iterator[np.ndarray]:
    """Yield the 795 frames of the video of pedestrians, as RGB."""
    video = cv2.VideoCapture(str(source / SAMPLES / "vtest.avi"))
    while (frame := video.read()[1]) is not None:
        yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
