"""Build the colour clip: `python -m data.red_jacket.build UNPACKED_OPENCV_DOC_PACKAGE`."""

import sys
from itertools import islice
from pathlib import Path

from PIL import Image

from data.opencv_samples import LICENCE, VIDEO_CREDIT, video_frames
from data.saving import as_jpeg, packed, save

FRAMES = range(428, 500, 2)
CROP = (288, 90, 768, 450)


def build(source: Path) -> None:
    """Write the frames in which a person in a red jacket crosses the road."""
    frames = islice(video_frames(source), FRAMES.start, FRAMES.stop, FRAMES.step)
    save(
        Path(__file__).parent,
        title="A clip of a person in a red jacket, among other pedestrians",
        credit=VIDEO_CREDIT,
        licence=LICENCE,
        labels=["red jacket"] * len(FRAMES),
        frame=FRAMES,
        **packed(as_jpeg(Image.fromarray(frame).crop(CROP)) for frame in frames),
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]))
