"""Read the files that phones, scanners and the web produce."""

from contextlib import nullcontext, suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import IO

from PIL import AvifImagePlugin, ExifTags, Image, TiffImagePlugin

from coursekit.arrays import Array, check_counts
from coursekit.images.forms import reduced_shape
from coursekit.images.limits import MOST_PIXELS, room_for, size_limit
from coursekit.images.pillow_images import DAMAGE, pixels_of

# The longer side to which a learner's own photographs are reduced.
WORKING_SIDE = 640

_TIFF_NUMBERS = {1: "whole numbers", 2: "signed whole numbers", 3: "floats"}
_SAVE_AGAIN = "Open it in a picture viewer, and save it as JPEG or PNG."


class UnreadableImageError(ValueError):
    """A file that gives no picture. It reads: '`name`' `reason`. `advice`"""

    def __init__(self, name: str, reason: str, advice: str = _SAVE_AGAIN) -> None:
        super().__init__(name, reason, advice)
        self.name, self.reason, self.advice = name, reason, advice

    def __str__(self) -> str:
        return f"'{self.name}' {self.reason}. {self.advice}"


def read(path: str | PathLike[str] | IO[bytes], longest_side: int | None = None) -> Array:
    """Read an image file as upright `uint8`, `(h, w)` if it is grey and `(h, w, 3)` if not.

    It takes JPEG, HEIC, PNG, WebP, AVIF, GIF, TIFF, BMP, PGM and JPEG 2000, of up to 250
    megapixels. The content decides the format, not the name. A colour profile is converted to
    sRGB, and transparent parts are laid on white. Of several frames or pages, it reads the first.
    A picture with a side above `longest_side` is reduced in proportion.
    """
    if longest_side is not None:
        check_counts(longest_side=longest_side)  # A bad setting must not pass for a damaged file.
    source = Path(path).expanduser() if isinstance(path, str | PathLike) else path
    name = str(path if isinstance(source, Path) else getattr(path, "name", "the file"))
    try:
        with size_limit(), Image.open(source, formats=_formats()) as opened:
            return _decode(opened, longest_side or max(opened.size))
    except FileNotFoundError:
        raise FileNotFoundError(
            f"There is no file '{path}'. A path without a leading folder starts from {Path.cwd()}."
        ) from None
    except (IsADirectoryError, PermissionError) as error:
        advice = "Name one picture that you may read. For a folder, use datasets.from_folder."
        raise UnreadableImageError(name, f"cannot be opened ({error.strerror})", advice) from None
    except Image.DecompressionBombError:
        reason = f"is larger than the limit of {MOST_PIXELS // 10**6} megapixels"
        raise UnreadableImageError(name, reason, "Save a smaller copy.") from None
    except Image.UnidentifiedImageError:
        raise UnreadableImageError(name, _why_unidentified(source)) from None
    except DAMAGE as error:
        raise UnreadableImageError(name, f"cannot be decoded ({str(error).strip()})") from error


def is_image(file: IO[bytes]) -> bool:
    """Say whether an open file starts as a picture does, without decoding it."""
    try:
        with size_limit(), Image.open(file, formats=_formats()):
            return True
    except Image.DecompressionBombError:
        return True
    except DAMAGE:
        return False


@cache
def _formats() -> tuple[str, ...]:
    """Return the formats to try. Of Pillow's others, one would hand the file to Ghostscript."""
    from pillow_heif import register_heif_opener

    Image.init()
    register_heif_opener()
    return "JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "BMP", "PPM", "JPEG2000"


def _decode(opened: Image.Image, longest_side: int) -> Array:
    height, width = reduced_shape((opened.height, opened.width), longest_side)
    drafted = opened.draft(None, (width, height))  # JPEG can shrink as it decodes.
    with room_for(opened.width * opened.height):
        pixels = pixels_of(opened, (width, height), drafted[1] if drafted else None)
        Image.Image.close(opened)  # Frees the full-sized pixels, and leaves the file open.
    return pixels


def _why_unidentified(source: Path | IO[bytes]) -> str:
    """Tell a sound file of a kind that Pillow lacks from a damaged one."""
    with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
        file.seek(0)
        header = file.read(32)
        if header[4:8] == b"ftyp" and b"avif" in header and not AvifImagePlugin.SUPPORTED:
            return "is an AVIF picture, and this copy of Pillow was built without AVIF"
        with size_limit(), suppress(*DAMAGE, KeyError, OverflowError):
            is_big_tiff = header[2:3] == b"+"
            tags = TiffImagePlugin.ImageFileDirectory_v2(header[: 16 if is_big_tiff else 8])
            file.seek(tags.next)
            tags.load(file)
            bits = tags[ExifTags.Base.BitsPerSample]
            kind = _TIFF_NUMBERS[tags.get(ExifTags.Base.SampleFormat, (1,))[0]]
            return (
                f"is a kind of TIFF that cannot be read: it holds {bits[0]}-bit {kind}, "
                f"{len(bits)} to a pixel"
            )
    return "is damaged, or is not a kind of picture that can be read"
