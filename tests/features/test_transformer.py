from inspect import signature

import numpy as np
import pytest

from coursekit import features, models

IMAGES = list(np.random.default_rng(0).random((4, 24, 24)))
ROWS = np.random.default_rng(0).random((4, 3))


@pytest.mark.parametrize(
    ("model", "samples"),
    [
        (features.PCA(), ROWS),
        (features.FisherDiscriminant(), ROWS),
        (models.PLSA(2, n_rounds=2, n_starts=1), ROWS),
        (features.Pixels(), IMAGES),
        (features.ColourHistogram(), IMAGES),
        (features.LBPHistograms(), IMAGES),
        (features.SpatialPyramid(), IMAGES),
        (features.FisherVector(), IMAGES),
    ],
)
def test_transform_takes_its_argument_by_the_documented_name(model, samples):
    model.fit(samples, [0, 0, 1, 1])
    [name] = signature(model.transform).parameters
    np.testing.assert_array_equal(model.transform(**{name: samples}), model.transform(samples))
