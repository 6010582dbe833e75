"""Where several answers are right, a difference that is allowed is never blamed."""

import numpy as np

from coursekit.exercises.core import Exercise, up_to_sign

DIRECTIONS, VARIANCES = np.array([[0.6, 0.8], [0.8, -0.6]]), np.array([4.0, 2.0])


def told(directions, variances):
    exercise = Exercise.from_results(
        lambda: None, [((), (DIRECTIONS, VARIANCES))], lambda got: (up_to_sign(got[0]), got[1])
    )
    return exercise.judge(lambda: (directions, variances)).message


def test_flipped_signs_do_not_hide_the_part_that_is_wrong():
    message = told(-DIRECTIONS, 0.75 * VARIANCES)
    assert "part 2" in message and "0.75 times" in message


def test_a_wrong_length_is_seen_through_mixed_signs():
    message = told(DIRECTIONS * [[-2], [2]], VARIANCES)
    assert "part 1" in message and "is 2 times" in message
