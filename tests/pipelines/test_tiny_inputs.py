import numpy as np
import pytest

from coursekit.evaluate.board import RECOGNISERS


@pytest.mark.parametrize("name", RECOGNISERS)
@pytest.mark.parametrize("shape", [(2, 2), (8, 8, 3), (3, 40), (14, 14)], ids=str)
def test_every_recogniser_answers_on_four_tiny_images(name, shape):
    pictures = list(np.random.default_rng(0).random((5, *shape)))
    model = RECOGNISERS[name]().fit(pictures[:4], ["a", "a", "b", "b"])
    assert model.predict(pictures[4:]).tolist() in (["a"], ["b"])
