"""Turn a Pillow image of any mode, depth and colour profile into upright 8-bit grey or sRGB."""

import io
import struct
from functools import lru_cache

import numpy as np
from PIL import ExifTags, Image, ImageCms

from coursekit.arrays import Array
from coursekit.images.levels import white_level

# Pillow's decoders have no one way to say that a file is damaged.
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, struct.error)

# What undoes each EXIF orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Values of TIFF's tags.
_WHITE_IS_ZERO, _SIGNED = 0, (2,)


def pixels_of(
    picture: Image.Image,
    size: tuple[int, int] | None = None,
    box: tuple[float, float, float, float] | None = None,
) -> Array:
    """Return the picture as a viewer shows it. `size` and `box` are as in Pillow's `resize`."""
    picture.load()
    turn, profile = _turn_upright(picture), picture.info.get("icc_profile")
    picture = _in_eight_bits(picture)
    if size is not None:
        picture = picture.resize(size, box=box, reducing_gap=2)
    picture = _in_srgb(picture, profile)
    return np.array(picture if turn is None else picture.transpose(turn))


def _turn_upright(picture: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except DAMAGE:
        return None  # Viewers, too, show a picture whose EXIF data is garbled.


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """Return it in mode L, RGB or CMYK, with transparent parts laid on white."""
    if picture.mode.startswith(("I", "F")):
        return _scale_deep_grey(picture)
    if picture.mode == "CMYK":
        return picture  # Its profile describes the inks, so they are needed until it is applied.
    mode = "L" if picture.mode in ("1", "L", "LA") else "RGB"
    if picture.has_transparency_data:
        cut_out = picture.convert("RGBA")
        picture = Image.new(mode, picture.size, "white")
        picture.paste(cut_out, mask=cut_out)
    return picture if picture.mode == mode else picture.convert(mode)


def _scale_deep_grey(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion would clip nearly every value to white."""
    values, tags = np.asarray(picture), getattr(picture, "tag_v2", {})
    is_inverted = tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO
    bits = tags.get(ExifTags.Base.BitsPerSample)
    if picture.mode == "F":
        white = white_level(values)
    elif bits == (12,):  # Of all the formats, only TIFF leaves 12 bits as they are.
        white = 2**12 - 1
    elif values.max() <= 255 and not is_inverted:
        white = 255
    elif bits == (16,) and tags.get(ExifTags.Base.SampleFormat) == _SIGNED:
        white = 2**15 - 1
    else:
        white = 2**16 - 1
    if picture.mode != "F" and (values.min() < 0 or values.max() > white):
        raise ValueError(f"its values run from {values.min()} to {values.max()}, not 0 to {white}")
    scaled = np.multiply(values, 255 / white, dtype=np.float32)
    grey = scaled.clip(0, 255, out=scaled).round(out=scaled).astype(np.uint8)
    if "transparency" in picture.info:
        grey[values == picture.info["transparency"]] = 255
    return Image.fromarray(255 - grey if is_inverted else grey)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "L" if picture.mode == "L" else "RGB"
    if profile and (transform := _transform_to_srgb(profile, picture.mode)):
        picture = transform.apply(picture)
    return picture if picture.mode == mode else picture.convert(mode)


@lru_cache(maxsize=8)
def _transform_to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        return ImageCms.buildTransform(
            io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB"
        )
    except ImageCms.PyCMSError:
        return None  # Viewers, too, ignore a profile that is garbled, or is for another mode.
