import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data

from coursekit.features import ColourHistogram, back_project, colour_histogram, plain_background

SPACES = ["rgb", "rg", "hsv"]
PATCH = np.random.default_rng(0).integers(60, 200, size=(12, 12, 3), dtype=np.uint8)


def framed(margin, level=0):
    return np.pad(PATCH, [(margin, margin), (margin, margin), (0, 0)], constant_values=level)


@given(st.integers(0, 999), st.integers(1, 12))
def test_agrees_with_numpy(seed, bins):
    random = np.random.default_rng(seed)
    image, mask = random.random((9, 7, 3)).round(7), random.random((9, 7)) < 0.7
    image[0, :2] = [[0], [1]]
    counts, _ = np.histogramdd(image[mask], bins, [(0, 1)] * 3)
    np.testing.assert_allclose(
        colour_histogram(image, bins, mask=mask), counts.ravel() / mask.sum()
    )


@pytest.mark.parametrize("space", SPACES)
def test_normalised_histograms_ignore_scale_and_rotation(space):
    changed = np.rot90(PATCH.repeat(3, axis=0).repeat(3, axis=1))
    np.testing.assert_allclose(
        colour_histogram(changed, 8, space), colour_histogram(PATCH, 8, space)
    )


@given(st.floats(0.01, 1))
def test_rg_ignores_dimming(brightness):
    dimmed = PATCH / 255 * brightness
    np.testing.assert_array_equal(
        colour_histogram(dimmed, 8, "rg"), colour_histogram(PATCH, 8, "rg")
    )


@pytest.mark.parametrize("space", SPACES)
def test_grey_rgba_and_black_images_work(space):
    grey, opaque = PATCH[..., 0], np.dstack([PATCH, np.full((12, 12), 255, np.uint8)])
    for odd, usual in [(grey, np.dstack([grey] * 3)), (opaque, PATCH), (0 * grey, 0 * PATCH)]:
        np.testing.assert_array_equal(
            colour_histogram(odd, 8, space), colour_histogram(usual, 8, space)
        )
        rows = ColourHistogram(space=space).transform([odd, usual])
        np.testing.assert_allclose(rows[0], rows[1])
        assert rows[0].sum() == pytest.approx(1)
        np.testing.assert_array_equal(back_project(odd, usual, space=space), 1)


def test_back_projection_is_the_capped_ratio_of_counts():
    image, model = np.uint8([[0, 0, 0, 0, 100, 200]]), np.uint8([[0, 100, 100, 200]])
    scores = back_project(image, model, mask=[[True, True, True, False]])
    np.testing.assert_allclose(scores, [[0.25, 0.25, 0.25, 0.25, 1, 0]])


def test_back_projection_finds_an_object_in_a_photograph():
    scene = data.astronaut()[::4, ::4].copy()
    scene[30:42, 90:102] = PATCH
    scores = back_project(scene, np.rot90(PATCH), radius=6)
    np.testing.assert_allclose(
        np.unravel_index(scores.argmax(), scores.shape), (35.5, 95.5), atol=1
    )


@pytest.mark.parametrize("level", [0, 30, 255])
def test_a_plain_backdrop_counts_the_same_however_large(level):
    near, far = ColourHistogram().transform([framed(1, level), framed(40, level)])
    backdrop = colour_histogram(np.uint8([[level]]))
    np.testing.assert_allclose([near, far], [0.9 * colour_histogram(PATCH) + 0.1 * backdrop] * 2)


@pytest.mark.parametrize("photograph", [data.chelsea, data.coffee, data.astronaut])
def test_an_ordinary_photograph_has_no_backdrop_and_sampling_changes_it_little(photograph):
    image = photograph()
    assert not plain_background(image).any()
    assert np.abs(ColourHistogram().transform([image]) - colour_histogram(image)).sum() < 0.03


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: colour_histogram(PATCH, mask=np.zeros((12, 12))), "False everywhere"),
        (lambda: colour_histogram(PATCH, mask=np.ones((3, 3))), r"\(3, 3\)"),
        (lambda: colour_histogram(PATCH[:0]), "no pixels"),
        (lambda: colour_histogram(PATCH / 1), "divide them by 255"),
        (lambda: back_project(PATCH, PATCH, radius=-1), "0 to 12"),
        (lambda: back_project(PATCH, colour_histogram(PATCH)), "One image has shape"),
        (lambda: ColourHistogram().transform(PATCH), r"\[image\]"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
