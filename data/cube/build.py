"""Build the clip of the cube: `python -m data.cube.build UNPACKED_VISP_IMAGES_DATA_PACKAGE`."""

import sys
from pathlib import Path

from PIL import Image

from data.saving import as_jpeg, packed, save

FOLDER = "usr/share/visp-images-data/ViSP-images/mbt/cube"
FRAMES = range(20, 218, 4)
CROP = (60, 20, 540, 380)


def build(source: Path) -> None:
    """Write every fourth frame, cropped to the part in which the cube moves."""
    frames = (Image.open(source / FOLDER / f"image{number:04}.pgm") for number in FRAMES)
    save(
        Path(__file__).parent,
        title="A clip of a textured cube that is moved about a desk",
        credit="Inria, from the ViSP images. GPL-2.",
        licence="GPL-2.0-only",
        labels=["cube"] * len(FRAMES),
        frame=FRAMES,
        **packed(as_jpeg(frame.crop(CROP), quality=92) for frame in frames),
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]))
