"""A learner's way through two exercises, of which the second calls the first."""

import pytest

from coursekit.exercises.core import Build, exercise


@exercise(lambda: [(1,), (5,)])
def double(x):
    return 2 * x


@exercise(lambda: [(1,), (5,)])
def quadruple(x):
    return double(double(x))


build = Build(double, quadruple)


def learner(first):
    notebook = {}
    exec(f"def double(x): {first}\ndef quadruple(x): return double(double(x))", notebook)
    return notebook["double"], notebook["quadruple"]


@pytest.mark.parametrize(
    ("first", "is_ready", "words"),
    [
        ("raise NotImplementedError", False, "`double` is not finished"),
        ("return 3 * x", False, "`double` is not right"),
        ("return 1 / 0", False, "`double` is not right"),
        ("return x + x", True, "This uses your `double`, `quadruple`"),
    ],
)
def test_a_build_says_what_it_is_waiting_for(first, is_ready, words, capsys):
    assert build.ready(*learner(first)) is is_ready
    assert words in capsys.readouterr().out


def test_the_solutions_are_never_passed_off_as_the_learners(capsys):
    assert build.ready(double, quadruple)
    assert "worked solutions" in capsys.readouterr().out


@pytest.mark.parametrize("first", ["raise NotImplementedError", "return 3 * x"])
def test_a_check_blames_the_earlier_function(first, capsys):
    quadruple.check(learner(first)[1])
    assert "It calls your `double`" in capsys.readouterr().out


def test_a_function_that_was_overwritten_is_explained():
    with pytest.raises(TypeError, match="Run the exercises' cells again"):
        build.ready(3)
