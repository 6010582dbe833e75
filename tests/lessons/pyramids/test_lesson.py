"""The pairs that lesson 17's widget draws are those that the pyramid match counts."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from coursekit import set_kernels
from coursekit.lessons.pyramids.explore import pairs_by_level


@given(st.integers(0, 1000))
def test_the_pairs_drawn_give_the_kernels_score(seed):
    first, second = np.split(np.random.default_rng(seed).uniform(0, 16, (21, 2)), [9])
    pairs = pairs_by_level(first, second, 4)
    score = sum(len(each) / 2**level for level, each in enumerate(pairs))
    assert score == set_kernels.pyramid_match([first], [second], 16, 4, normalise=False)
    assert [len(set(rows)) for rows in np.vstack(pairs).T] == [9, 9]
