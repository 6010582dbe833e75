import numpy as np
import pytest

from coursekit.exercises.core import slips
from coursekit.lessons.histogram_matching.exercises import chi_square


def no_out(q, v):
    return np.divide((q - v) ** 2, q + v, where=q + v > 0).sum()


def out_by_name(q, v):
    return np.divide((q - v) ** 2, q + v, out=np.zeros(len(q)), where=q + v > 0).sum()


def out_by_position(q, v):
    return np.divide((q - v) ** 2, q + v, np.zeros(len(q)), where=q + v > 0).sum()


def where_in_a_sum(q, v):
    return np.sum((q - v) ** 2 / (q + v), where=q + v > 0)


def test_where_without_out_fails_whatever_the_memory_held():
    verdict = chi_square.judge(no_out)
    assert (verdict.status, verdict.message) == ("wrong", slips.UNFILLED)


@pytest.mark.parametrize("answer", [out_by_name, out_by_position, where_in_a_sum])
def test_safe_uses_of_where_pass(answer):
    assert chi_square.judge(answer).status == "right"
