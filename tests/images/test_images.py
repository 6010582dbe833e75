import tracemalloc

import numpy as np
import pytest
import skimage
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from coursekit import images

shapes = st.tuples(st.integers(1, 9), st.integers(1, 9))
any_image = arrays(np.uint8, shapes | shapes.map(lambda shape: (*shape, 3)))
PHOTO = np.random.default_rng(0).integers(0, 256, (6, 8, 3), dtype=np.uint8)


@given(any_image)
def test_bytes_and_floats_are_the_same_image(image):
    assert_array_equal(images.as_uint8(image / 255), image)
    for convert in images.as_float, images.to_grey, images.to_rgb:
        assert_allclose(convert(image), convert(image / 255))
    assert_allclose(images.resize(image, (4, 3)), images.resize(image / 255, (4, 3)), atol=1e-6)


def test_black_minus_white_does_not_wrap():
    black, white = images.as_rows([np.zeros((2, 2), np.uint8), np.full((2, 2), 255, np.uint8)])
    assert_array_equal(black - white, -1)


def test_a_converted_image_is_a_copy():
    floats = PHOTO / 255
    assert not np.shares_memory(images.as_float(floats), floats)


def test_grey_agrees_with_scikit_image():
    assert_allclose(images.to_grey(PHOTO), skimage.color.rgb2gray(PHOTO))


def test_shrinking_averages_fine_stripes():
    stripes = np.tile([0.0, 1.0], (30, 45))
    assert_allclose(images.resize(stripes, (5, 10)), np.full((5, 10), 0.5), atol=0.03)


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (PHOTO.astype(float), "divide them by 255"),
        (np.full((2, 2), np.nan), "nan"),
        (np.zeros(12), r"shape \(12,\)"),
        (np.zeros((5, 8, 8)), "out of a stack"),
        ("photo.jpg", "images.read"),
        (PHOTO[3:3], "no pixels"),
    ],
)
def test_what_is_not_an_image_is_explained(image, words):
    with pytest.raises(ValueError, match=words):
        images.as_float(image)


@pytest.mark.parametrize("one", [PHOTO, PHOTO[..., 0]])
def test_one_image_is_not_taken_for_a_list_of_its_rows(one):
    with pytest.raises(ValueError, match=r"write \[image\]"):
        images.as_rows(one)


@given(st.integers(1, 9000), st.integers(1, 9000), st.integers(1, 700))
def test_a_reduced_shape_fits_and_keeps_its_proportions(height, width, side):
    shape = images.reduced_shape((height, width), side)
    assert max(shape) == min(side, max(height, width)) and min(shape) >= 1
    assert_allclose(shape, np.multiply((height, width), max(shape) / max(height, width)), atol=1)


@pytest.mark.parametrize("dtype", ["uint16", ">u2", "int16", "int32", "uint32", "int64"])
def test_bytes_in_a_wider_type_are_the_same_image(dtype):
    assert_allclose(images.as_float(PHOTO.astype(dtype)), PHOTO / 255)


def test_floats_from_minus_one_are_refused_and_noise_is_clipped():
    objects = np.ones((64, 64))
    objects[20:32, 20:32] = 0.2
    with pytest.raises(ValueError, match=r"\(image \+ 1\) / 2"):
        images.as_float(2 * objects - 1)
    noisy = np.random.default_rng(0).normal(0, 0.2, (200, 200))
    assert_allclose(images.as_float(noisy), noisy.clip(0, 1))


def test_resizing_in_bands_equals_pillow_even_where_a_band_of_sixteen_bits_is_dark():
    deep = np.random.default_rng(0).integers(0, 2**16, (700, 90), dtype=np.uint16)
    deep[:300] //= 300
    expected = Image.fromarray(deep / np.float32(65535)).resize((20, 50), Image.Resampling.BILINEAR)
    assert_allclose(images.resize(deep, (50, 20)), expected, atol=1e-6)


def test_resizing_makes_no_copy_of_a_photograph_in_floats():
    photograph = np.zeros((3000, 1000, 3), np.uint8)
    tracemalloc.start()
    images.resize(photograph, images.checked_shape(photograph[:96, :32])[:2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < photograph.nbytes


@pytest.mark.parametrize("mode", ["P", "CMYK", "RGB", "RGBA", "YCbCr", "HSV"])
def test_a_pillow_image_is_its_rgb(mode):
    picture = Image.fromarray(PHOTO).convert(mode)
    assert np.array_equal(images.as_uint8(picture), picture.convert("RGB"))
