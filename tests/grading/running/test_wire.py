"""Results cross from the student's process unchanged, or not at all."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from coursekit.exercises.core.attempt import Attempt
from coursekit.grading.running import wire

dtypes = st.sampled_from(["?", "u1", ">i4", "i8", "f4", "f8", "c16", "U3"])
any_array = arrays.arrays(dtypes, arrays.array_shapes(min_side=0, max_side=3))


def crossed(value, most_bytes=10_000):
    return wire.unpack(json.loads(json.dumps(wire.pack(Attempt(value), most_bytes))), 1).value


@given(any_array, any_array)
def test_arrays_arrive_as_they_left(first, second):
    np.testing.assert_array_equal(crossed(first.T), first.T, strict=True)
    pair = crossed((first, second))
    assert isinstance(pair, tuple)
    np.testing.assert_array_equal(pair[1], second, strict=True)


@pytest.mark.parametrize("value", [None, 3, 2.5, True, "cat", [], [1, 2], (1, "a")])
def test_plain_values_arrive_as_they_left(value):
    assert repr(crossed(value)) == repr(value)


def test_other_things_are_only_described():
    assert repr(crossed({"a": 1})) == "<dict>"
    assert repr(crossed(np.zeros((100, 100)))) == "<a huge array of shape (100, 100)>"
    assert repr(crossed([[1], [1, 2]] * 20)) == "<pieces of different shapes>"
