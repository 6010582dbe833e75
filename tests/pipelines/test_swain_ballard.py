import numpy as np
import pytest

from coursekit import pipelines

RED, GREEN, BLUE = np.eye(3)


def test_the_score_is_the_share_of_the_stored_object_that_is_matched():
    stored = np.pad([[RED, RED], [RED, BLUE]], [(2, 2), (2, 2), (0, 0)])
    cluttered = np.array([[RED, GREEN, BLUE], [BLUE, RED, GREEN]])
    model = pipelines.swain_ballard().fit([stored], ["flag"])
    unmatched, _ = model[-1].kneighbours(model[0].transform([cluttered, stored]))
    assert unmatched.ravel() == pytest.approx([1 / 4, 0])
