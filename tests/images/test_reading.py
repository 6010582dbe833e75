import io
import struct
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pillow_heif
import pytest
import skimage
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from PIL import AvifImagePlugin, Image

from coursekit import images
from coursekit.images import limits

pillow_heif.register_heif_opener()
PHOTO = np.random.default_rng(0).integers(0, 256, (6, 8, 3), dtype=np.uint8)
CAT = skimage.data.chelsea()[:288:3, :432:3]
KINDS = ["jpeg", "png", "webp", "avif", "heif", "gif", "tiff", "bmp", "ppm", "jpeg2000"]
# How a camera stores an upright picture, for each orientation in the EXIF standard.
STORED = {
    1: lambda upright: upright,
    2: np.fliplr,
    3: lambda upright: np.rot90(upright, 2),
    4: np.flipud,
    5: lambda upright: upright.swapaxes(0, 1),
    6: np.rot90,
    7: lambda upright: np.rot90(upright, 2).swapaxes(0, 1),
    8: lambda upright: np.rot90(upright, 3),
}


def saved(picture, kind, **options):
    file = io.BytesIO()
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(
        file, kind, **options
    )
    return file


def gap(one, other):
    assert one.shape == other.shape and one.dtype == np.uint8
    return np.abs(one.astype(int) - other).mean()


def png(width, height, bits, colour_type, rows=b"", extra=None):
    """Pillow cannot write every kind of PNG."""
    header = struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, 0)
    chunks = {b"IHDR": header, **(extra or {}), b"IDAT": zlib.compress(rows), b"IEND": b""}
    body = b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )
    return io.BytesIO(b"\x89PNG\r\n\x1a\n" + body)


@pytest.mark.parametrize("kind", KINDS)
def test_every_format_gives_the_picture_whole_and_reduced(kind):
    file = saved(CAT, kind)
    assert gap(images.read(file), CAT) < 6
    assert gap(images.read(file, 36), CAT.reshape(24, 4, 36, 4, 3).mean(axis=(1, 3))) < 6


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("RGB", "jpeg", {"progressive": True}),
        ("RGB", "jpeg", {"exif": b"Exif\0\0garbled"}),
        ("RGB", "png", {"exif": b"Exif\0\0garbled"}),
        ("CMYK", "jpeg", {}),
        ("CMYK", "tiff", {"compression": "tiff_lzw"}),
        ("P", "png", {}),
        *[
            ("RGB", kind, {"save_all": True, "append_images": [Image.new("RGB", (144, 96))]})
            for kind in ("gif", "tiff", "webp", "mpo")
        ],
    ],
)
def test_unusual_ways_of_saving_give_the_same_picture(mode, kind, options):
    picture = Image.fromarray(CAT).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert gap(images.read(saved(picture, kind, **options)), CAT) < 6


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "tiff", "avif", "heif"])
@pytest.mark.parametrize("orientation", STORED)
def test_a_photograph_is_read_upright(orientation, kind):
    upright = np.zeros((64, 32, 3), np.uint8)
    upright[:16, :16] = 255
    exif = Image.Exif()
    exif[274] = orientation
    file = saved(STORED[orientation](upright), kind, exif=exif.tobytes())
    assert gap(images.read(file), upright) < 2
    assert gap(images.read(file, 32), upright[::2, ::2]) < 4


@pytest.mark.parametrize(
    ("bits", "colour_type", "row", "extra", "expected"),
    [
        (1, 0, "40", None, [0, 255]),
        (2, 0, "60", None, [85, 170]),
        (4, 0, "1e", None, [17, 238]),
        (8, 0, "0714", {b"tRNS": b"\0\7"}, [255, 20]),
        (8, 4, "0033 14ff", None, [204, 20]),
        (16, 0, "0007 6464", {b"tRNS": b"\0\7"}, [255, 100]),
        (16, 2, "ffff64640000 000000006464", None, [[255, 100, 0], [0, 0, 100]]),
        (16, 6, "ffff64640000ffff 0000000000003333", None, [[255, 100, 0], [204] * 3]),
        (1, 3, "40", {b"PLTE": bytes(range(6)), b"tRNS": b"\0"}, [[255] * 3, [3, 4, 5]]),
    ],
)
def test_every_depth_of_png_is_scaled(bits, colour_type, row, extra, expected):
    file = png(2, 1, bits, colour_type, bytes.fromhex("00" + row), extra)
    assert images.read(file).tolist() == [expected]


def test_twelve_bits_are_scaled():
    tags = {256: 2, 257: 1, 258: 12, 262: 1, 273: 8, 278: 1, 279: 3}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    tiff = b"II*\0\x0c\0\0\0" + bytes.fromhex("555fff00") + b"\7\0" + entries + bytes(4)
    pgm = b"P2 2 1 4095 1365 4095 "
    for content in tiff, pgm:
        assert images.read(io.BytesIO(content)).tolist() == [[85, 255]]


def test_values_that_are_not_brightnesses_are_refused_and_not_clipped():
    with pytest.raises(images.UnreadableImageError, match="from -5 to 70000"):
        images.read(saved(np.array([[-5, 70000]], np.int32), "tiff"))


@pytest.mark.parametrize("kind", KINDS)
@given(st.floats(0, 0.9), st.binary(max_size=8), st.booleans())
def test_a_damaged_file_gives_a_picture_or_our_message(kind, where, junk, is_cut):
    content = SMALL[kind]
    start = int(where**3 * len(content))  # Mostly in the header.
    damaged = content[:start] + (b"" if is_cut else junk + content[start + len(junk) :])
    try:
        picture = images.read(io.BytesIO(damaged), 16)
    except images.UnreadableImageError as error:
        assert error.advice in str(error)
    else:
        assert picture.dtype == np.uint8 and max(picture.shape[:2]) <= 16


SMALL = {kind: saved(CAT[:32, :32], kind).getvalue() for kind in KINDS}


@pytest.mark.filterwarnings("error")
def test_the_largest_phone_photograph_loads_and_pillow_keeps_its_own_limit():
    limit = Image.MAX_IMAGE_PIXELS
    file = saved(Image.new("L", (16320, 12240), 90), "jpeg")
    assert_array_equal(images.read(file, 640), np.full((480, 640), 90))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(images.read, [io.BytesIO(SMALL["png"]) for _ in range(100)]))
    assert limit == Image.MAX_IMAGE_PIXELS
    with pytest.raises(Image.DecompressionBombError):
        Image.open(file)


@pytest.mark.parametrize("height", [12_501, 2_000_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(height):
    with pytest.raises(images.UnreadableImageError, match="limit of 250 megapixels"):
        images.read(png(20_000, height, 8, 0))


def test_a_large_picture_waits_for_room_and_a_small_one_does_not():
    def decode(pixels):
        with limits.room_for(pixels):
            order.append(pixels)

    order = []
    large = threading.Thread(target=decode, args=[200_000_000])
    with limits.room_for(12_000_000):
        large.start()
        large.join(0.05)
        decode(12_000_000)
    large.join()
    assert order == [12_000_000, 200_000_000]


def test_a_folder_or_a_bad_size_is_not_called_a_damaged_file(tmp_path):
    with pytest.raises(ValueError, match="from_folder"):
        images.read(tmp_path)
    with pytest.raises(ValueError, match=r"^longest_side"):
        images.read(saved(PHOTO, "png"), 0)


@pytest.mark.parametrize("suffix", ["png", "tif", "pgm"])
def test_sixteen_bits_are_scaled(tmp_path, suffix):
    Image.fromarray(np.array([[0, 25700, 65535]], np.uint16)).save(tmp_path / f"deep.{suffix}")
    assert images.read(tmp_path / f"deep.{suffix}").tolist() == [[0, 100, 255]]


@pytest.mark.parametrize("name", ["photo.jpg", "photo.JPG", "photo"])
@pytest.mark.parametrize("kind", ["png", "webp"])
def test_the_content_decides_the_format(tmp_path, name, kind):
    Image.fromarray(PHOTO).save(tmp_path / name, kind, lossless=True)
    assert_array_equal(images.read(tmp_path / name), PHOTO)


def test_transparency_is_laid_on_white(tmp_path):
    rgba = np.array([[[255, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 51]]], np.uint8)
    Image.fromarray(rgba).save(tmp_path / "cut.png")
    expected = [[[255, 0, 0], [255, 255, 255], [204, 204, 204]]]
    assert images.read(tmp_path / "cut.png").tolist() == images.as_uint8(rgba).tolist() == expected


def test_a_bad_file_is_named(tmp_path):
    Image.fromarray(PHOTO).save(tmp_path / "whole.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "whole.png").read_bytes()[:90])
    with pytest.raises(ValueError, match=r"cut\.png"):
        images.read(tmp_path / "cut.png")
    with pytest.raises(FileNotFoundError, match=r"absent\.png"):
        images.read(tmp_path / "absent.png")


def test_a_phones_heic_file_is_read(tmp_path):
    pillow_heif.from_pillow(Image.new("RGB", (64, 48), (200, 40, 90))).save(tmp_path / "IMG.HEIC")
    assert_allclose(images.read(tmp_path / "IMG.HEIC"), np.full((48, 64, 3), (200, 40, 90)), atol=4)


@pytest.mark.parametrize("kind", ["jpeg", "png"])
def test_a_large_picture_is_reduced_in_proportion_and_a_small_one_is_not(tmp_path, kind):
    Image.new("RGB", (800, 600), "teal").save(tmp_path / "large", kind)
    assert images.read(tmp_path / "large", longest_side=80).shape == (60, 80, 3)
    assert images.read(tmp_path / "large", longest_side=900).shape == (600, 800, 3)


def display_p3():
    """An ICC profile with Display P3's primaries, adapted to D50, and sRGB's curve."""

    def numbers(*values):
        return struct.pack(f">{len(values)}i", *(round(value * 65536) for value in values))

    xyz, white = b"XYZ " + bytes(4), numbers(0.9642, 1, 0.8249)
    curve = b"para\0\0\0\0\0\3\0\0" + numbers(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    tags = {
        b"wtpt": xyz + white,
        b"rXYZ": xyz + numbers(0.5151, 0.2412, -0.0011),
        b"gXYZ": xyz + numbers(0.2920, 0.6922, 0.0419),
        b"bXYZ": xyz + numbers(0.1571, 0.0666, 0.7841),
    } | dict.fromkeys([b"rTRC", b"gTRC", b"bTRC"], curve)
    table, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for name, content in tags.items():
        table += name + struct.pack(">II", start + len(body), len(content))
        body += content
    header = struct.pack(">I", start + len(body)) + bytes(4) + b"\4\0\0\0mntrRGB XYZ " + bytes(12)
    return (header + b"acsp" + bytes(28) + white).ljust(128, b"\0") + table + body


@pytest.mark.parametrize("kind", ["png", "jpeg", "tiff", "webp", "heif"])
@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ((234, 51, 35), (255, 0, 0)),
        ((189, 124, 58), (200, 120, 40)),
        ((53, 89, 193), (40, 90, 200)),
    ],
)
def test_a_colour_profile_is_converted_to_srgb(kind, stored, shown):
    options = {} if kind == "tiff" else {"quality": 100, "lossless": True}
    file = saved(Image.new("RGB", (64, 64), stored), kind, icc_profile=display_p3(), **options)
    for picture in images.read(file), images.read(file, 8), images.as_uint8(Image.open(file)):
        # Near black the sRGB curve is steep, so a lossy format's rounding grows.
        assert_allclose(picture[4, 4], shown, atol=12 if kind in ("jpeg", "heif") else 3)


def test_a_profile_that_is_garbled_or_for_another_mode_is_ignored():
    assert_array_equal(images.read(saved(PHOTO, "png", icc_profile=b"garbled")), PHOTO)
    grey = PHOTO[..., 0]
    assert_array_equal(images.read(saved(grey, "png", icc_profile=display_p3())), grey)


def tiff(values, photometric=1):
    """Pillow cannot write every kind of TIFF."""
    height, width, channels = np.atleast_3d(values).shape
    tags = {256: width, 257: height, 258: 8 * values.itemsize, 262: photometric, 273: 8}
    tags |= {277: channels, 278: height, 279: values.nbytes, 339: " uif".index(values.dtype.kind)}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    start = b"II*\0" + struct.pack("<I", 8 + values.nbytes) + values.tobytes()
    return io.BytesIO(start + struct.pack("<H", len(tags)) + entries + bytes(4))


@pytest.mark.parametrize(
    ("values", "dtype", "photometric"),
    [
        ([0, 51, 255], "int16", 1),
        ([0, 51, 255], "int32", 1),
        ([0, 51, 255], "uint16", 1),
        ([0, 6553, 32767], "int16", 1),
        ([65535, 52428, 0], "uint16", 0),
        ([255, 204, 0], "uint8", 0),
        ([1, 0.8, 0], "float32", 0),
        ([0, 0.2, 1], "float32", 1),
    ],
)
def test_every_kind_of_grey_tiff_gives_the_same_picture(values, dtype, photometric):
    assert images.read(tiff(np.array([values], dtype), photometric)).tolist() == [[0, 51, 255]]


@pytest.mark.parametrize(("dtype", "cause"), [("float32", "32-bit floats"), ("int16", "signed")])
def test_a_sound_tiff_that_cannot_be_read_is_not_called_damaged(dtype, cause):
    with pytest.raises(images.UnreadableImageError, match=f"kind of TIFF.*{cause}"):
        images.read(tiff(np.ones((2, 2, 3), dtype), photometric=2))


def test_avif_without_its_decoder_is_not_called_damaged(monkeypatch):
    monkeypatch.setattr(AvifImagePlugin, "SUPPORTED", False)  # as in conda-forge's Pillow
    with pytest.raises(images.UnreadableImageError, match="built without AVIF"):
        images.read(io.BytesIO(b"\0\0\0\x20ftypavif\0\0\0\0avifmif1miafMA1B" + bytes(99)))
