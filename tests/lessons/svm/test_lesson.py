"""What lesson 7's widgets compute, and what its text says of them."""

import numpy as np
import pytest
from scipy.optimize import linprog

from coursekit.lessons.svm import explore


@pytest.mark.parametrize("seed", range(30))
def test_the_walls_multipliers_meet_the_conditions_for_a_minimum(seed):
    normals = np.random.default_rng(seed).integers(-3, 4, (3, 2))
    alphas = explore.multipliers(normals)
    is_possible = linprog([0, 0], -normals, [-1] * 3, bounds=(None, None)).success
    assert (alphas is not None) == is_possible
    if is_possible:
        room = normals @ (alphas @ normals) - 1
        assert room.min() > -1e-6 and alphas.min() >= 0
        np.testing.assert_allclose(alphas * room, 0, atol=1e-6)


def test_the_walls_start_where_the_text_says():
    explorer = explore.walls()
    explorer.render()
    assert list(explorer.frames.titles) == ["w = (0.50, 1.00)", "α = 0.25, 1.00, 0.00"]


def test_a_lower_price_takes_in_more_support_vectors():
    explorer, counts = explore.soft_margin(), []
    for C in 1000, 0.1, 0.01:
        explorer.render(C=C)
        counts.append(int(explorer.frames.titles[0].split()[0]))
    assert counts[0] == 3 < counts[1] < 31 / 2 < counts[2]
