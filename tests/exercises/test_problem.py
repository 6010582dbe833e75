from fractions import Fraction

import pytest

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex

DRAWN = Drawn(
    "A statement.",
    given={},
    answer={"share": 2 / 3, "count": 199, "axis": [0.6, -0.8], "label": "cat", "tiny": 2.5e-5},
    steps=[Step("One.", 2), Step("Two.")],
    slips=[Slip("count", 200, "centring costs one.")],
    either_sign=["axis"],
)


@pytest.mark.parametrize(
    ("part", "value", "words"),
    [
        *[("share", value, "right.") for value in (2 / 3, 0.667, 0.666, Fraction(2, 3))],
        ("share", 0.67, "close"),
        ("share", -2 / 3, "that is not it"),
        ("share", "2/3", "give one number"),
        ("share", None, "that is not it"),
        ("count", 199.0, "right."),
        ("count", 200, "centring costs one."),
        ("axis", (-0.6, 0.8), "right."),
        ("axis", [0.6, 0.8], "that is not it"),
        ("axis", [1, [2]], "give 2 values"),
        ("label", " Cat", "right."),
        ("label", 1, "give one word"),
        ("tiny", 0, "that is not it"),
    ],
)
def test_what_a_learner_types(part, value, words):
    verdict = DRAWN.judge(**{part: value})
    assert f"`{part}`: {words}" in verdict.message
    assert verdict.status == ("not tried" if words == "right." else "wrong")


def test_only_a_whole_answer_is_right():
    assert DRAWN.judge(**DRAWN.answer).status == "right"
    assert DRAWN.judge(share=...).status == "not tried"
    assert "no part `shares`" in DRAWN.judge(shares=1).message


def test_numbers_that_hide_a_slip_are_drawn_again():
    @problem("Squares")
    def square(random):
        x = int(random.integers(5))
        return Drawn(f"{x}", {"x": x}, {"y": x * x}, [], [Slip("y", 2 * x, "doubled.")])

    assert {square.draw(seed).given["x"] for seed in range(40)} == {1, 3, 4}
    fresh = square.draw()
    assert repr(square.draw(fresh.seed)) == repr(fresh)


def test_tex():
    assert tex([[-0.0, -2 / 7], [1200, 2.5e-5]]) == (
        r"\begin{pmatrix} 0 & -\tfrac{2}{7} \\ 1200 & 0.000025 \end{pmatrix}"
    )
