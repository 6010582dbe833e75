import pickle

import numpy as np
import pytest
from sklearn.base import clone

from coursekit import challenges, datasets, distances, features, kernels, pipelines


def square(colour):
    image = np.zeros((20, 20, 3))
    image[5:15, 5:15] = colour
    return image


@pytest.mark.parametrize(
    ("space", "change"),
    [
        ("hsv", lambda image: image),
        ("hsv", lambda image: challenges.rescale(image, 0.5)),
        ("rg", lambda image: challenges.relight(image, 0.5)),
    ],
)
def test_products_are_recognised_from_one_view(space, change):
    products = datasets.load("products")
    azimuth, elevation = products.details["azimuth"], products.details["elevation"]
    stored, test = (
        products.subset((azimuth == 30) & (elevation == 15)),
        products.subset(azimuth % 120 == 0),
    )
    model = pipelines.colour_histogram(space).fit(stored.images, stored.labels)
    assert model.score([change(image) for image in test.images], test.labels) >= 0.93


@pytest.mark.parametrize("colour", [(1, 1, 1), (1, 0.5, 0.25)])
def test_the_default_tells_light_from_dark_where_rg_cannot(colour):
    levels = np.array([0.2, 0.45, 0.6, 0.7, 0.95])
    stored, seen = (
        [square(np.multiply(colour, level)) for level in each] for each in (levels, levels - 0.01)
    )
    assert pipelines.colour_histogram().fit(stored, range(5)).score(seen, range(5)) == 1
    assert pipelines.colour_histogram("rg").fit(stored, range(5)).score(seen, range(5)) < 0.5


@pytest.mark.parametrize(
    "distance",
    [distances.earth_movers, distances.quadratic_form, distances.jeffrey, kernels.intersection],
)
def test_takes_any_measure_and_survives_cloning_and_pickling(distance):
    stored = [square((0, 0, 1)), square((1, 0, 0))]
    model = clone(pipelines.colour_histogram(distance=distance)).fit(stored, ["blue", "red"])
    assert pickle.loads(pickle.dumps(model)).predict(stored[::-1]).tolist() == ["red", "blue"]


@pytest.mark.parametrize("distance", [distances.earth_movers, distances.quadratic_form])
def test_cross_bin_distances_match_reds_across_the_ends_of_the_hue_axis(distance):
    model = pipelines.colour_histogram(distance=distance)
    model.fit([square((1, 0, 1)), square((1, 0.05, 0))], ["magenta", "red"])
    assert model.predict([square((1, 0, 0.05))]) == ["red"]


def test_rejects_on_request_and_copes_with_blank_images():
    model = pipelines.colour_histogram(reject_beyond=1).fit([square((1, 0, 0))], ["red"])
    seen = [square((0.9, 0, 0)), square((0, 1, 0)), np.zeros((1, 1))]
    assert model.predict(seen).tolist() == ["red", "unknown", "unknown"]


@pytest.mark.parametrize("distance", [distances.earth_movers, distances.quadratic_form])
@pytest.mark.parametrize(("space", "bins"), [("rgb", None), ("rg", 6), ("hsv", 3)])
def test_changed_settings_work_as_if_it_was_built_with_them(distance, space, bins):
    stored, seen = np.random.default_rng(0).random((2, 3, 4, 4, 3))
    built = pipelines.colour_histogram(space, bins, distance).fit(stored, range(3))
    changed = pipelines.colour_histogram(distance=distance).fit(stored, range(3))
    changed.set_params(histogram__space=space, histogram__bins=bins).fit(stored, range(3))
    rows = built[:1].fit(stored).transform(seen)
    ground = features.colour_ground_distances(bins or 8, space)
    matrix = ground if distance is distances.earth_movers else distances.similarity_from(ground)
    expected = distance(rows, built[0].transform(stored), matrix).min(axis=1, keepdims=True)
    for model in built, changed:
        np.testing.assert_allclose(model[-1].kneighbours(rows)[0], expected)


def test_an_intersection_of_ones_own_is_refused_as_a_distance():
    model = pipelines.colour_histogram(distance=lambda q, v: np.minimum(q[:, None], v).sum(axis=2))
    with pytest.raises(ValueError, match="it is a similarity"):
        model.fit([square((0, 0, 1)), square((1, 0, 0))], ["blue", "red"])
