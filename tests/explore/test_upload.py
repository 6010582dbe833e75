import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from coursekit.explore import Upload
from tests.lessons.drive_widgets import choose, encoded, noise


def portrait_photograph(width, height):
    """Noise hardly compresses, so the file is large."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[274] = 6
    Image.fromarray(noise(width, height)).save(file, "jpeg", quality=97, exif=exif)
    return file.getvalue()


def test_the_example_is_used_until_a_picture_is_chosen_and_a_bad_file_changes_nothing():
    upload = Upload(np.full((4, 6), 0.2), longest_side=40)
    assert_array_equal(upload.image, np.full((4, 6), 51))
    choose(upload, portrait_photograph(300, 400), "mine.jpg")
    assert (upload.image.shape, upload.name) == ((40, 30, 3), "mine.jpg")
    assert_allclose(upload.image.mean(), 127.5, atol=2)
    assert "damaged" in choose(upload, b"not a picture", "other.jpg")["problem"]
    assert (upload.image.shape, upload.name) == ((40, 30, 3), "mine.jpg")


@pytest.mark.parametrize("shape", [(5, 7), (31, 60), (1, 900), (3000, 20)])
def test_a_picture_that_is_too_small_is_refused(shape):
    upload = Upload(np.zeros((900, 1)))
    answer = choose(upload, encoded(noise(*shape)), "tiny.jpg")
    assert f"has {min(shape)} pixels, and needs at least 32" in answer["problem"]
    assert upload.name is None


@pytest.mark.parametrize("turn", [0, 1])
def test_the_middle_of_a_panorama_is_kept_at_full_size(turn):
    panorama = np.zeros((300, 6000), np.uint8)
    panorama[:, 2650:3350] = 255
    upload = Upload(np.zeros((4, 6)), longest_side=200)
    answer = choose(upload, encoded(np.rot90(panorama, turn), "png"), "wide.png")
    assert_array_equal(
        np.rot90(upload.image, -turn), np.full((100, 200), 255, np.uint8), strict=True
    )
    assert "only its middle" in answer["status"]


def test_nothing_that_a_notebook_can_save_holds_the_picture():
    upload = Upload(np.zeros((4, 6)))
    before = upload._repr_mimebundle_(), repr(upload.get_state())
    choose(upload, portrait_photograph(60, 80), "mine.jpg")
    assert upload.name == "mine.jpg"
    assert (upload._repr_mimebundle_(), repr(upload.get_state())) == before
